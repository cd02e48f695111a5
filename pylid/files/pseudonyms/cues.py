"""Words that tell a name from its surroundings. The lists are model-written."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# Written straight after a name: "Raviji", "रामजी", "রবিদা".
HONORIFICS = _words(
    """
    ji jee bhai bhaiya bhaiyya bhabhi ben behen da dada di didi babu saab sahab sahib garu anna
    akka chettan chechi sir mam maam madam uncle aunty auntie san chan kun sama senpai sensei bey
    hanim abi abla hoca jan jaan joon
    जी भाई भैया दीदी दादा साहब राव ताई দা দি বাবু ভাই আপু জি ભાઈ બેન ਜੀ గారు ಅವರು جی جان
    """
)
# Case endings and diminutives in Latin script: "Annas", "Markowi", "Ipekin", "Raviko", "Sammy".
ENDINGS = _words(
    """
    s n a e i u y r ie my ny em om ou ovi owi in un nin ya ye yi ko ka ki ke ne se ni no er lle lla
    nak nek ita ito inha inho chen
    """
)
# Written straight before one, in Arabic and Hebrew: "and", "to", "with", "O".
CLITICS = _words("و ل ب ف ك يا ول وب ו ל ב מ ש כ ול")

# These turn a surname of one letter into a name: "小王", "王老师", "林さん".
TITLES_BEFORE = _words("小 老 阿")
TITLES_AFTER = _words(
    "先生 老师 老師 小姐 女士 同学 同學 经理 总 哥 姐 さん くん 君 ちゃん 様 씨 님"
)

# What people add to a contact to tell it from others. None of it is a name.
LABELS = _words(
    """
    new old office work home mobile phone cell school college class gym shop neighbour neighbor
    friend boss uncle aunt aunty auntie cousin brother sister bro sis mr mrs ms miss dr prof sir
    madam teacher doctor driver plumber jio airtel vodafone bhai bhaiya herr frau onkel tante neu
    arbeit tio tia trabajo nuevo trabalho novo travail oncle zio zia lavoro pak ibu kantor
    """
)

# Names that are English words. Frequency cannot tell "hope" from "john", so neighbours decide.
ENGLISH_WORDS = _words(
    """
    will may mark hope rose bill joy grace faith pat rob sue frank rich max art chase dawn summer
    sunny happy lucky honey sky star angel penny chip drew miles grant guy ray nick jack carry
    brown green white black grey gray young long short little small king cook baker hill wood
    day price bell park hall stone west north love best good page case church field fox rice
    """
)
SUBJECTS = _words("i we he she they")  # "I hope"
DETERMINERS = _words("the a an my your his our their")  # "the bill"
AFTER_VERBS = _words("you u it this that there so do be not")  # "Will you", "hope so"
BEFORE_NAMES = _words(
    "hi hey hello dear bye thanks congrats tell told ask asked call met saw with cc"
)
AFTER_NAMES = _words("is was has said says told wants here")

CURRENCIES = r"[$¢-¥₠-⃀৳฿]|\b(?i:rs|rp|rm|inr|idr|usd|eur|gbp|vnd|tl|tk|kr|ft|zł|kč|chf)\b\.?"
CURRENCY_WORDS = (
    r"(?i:euros?|dollars?|pounds|rupees?|rupiah|pesos|lira|taka|yen|won)\b|руб|[元円원đ]"
)
# Shortly before a number, these make it one to dial.
PHONE_WORDS = (
    r"(?i:\b(?:call|ring|dial|text|sms|contact|phone|t[eé]l|tlf|hp|mob|cell|handy|wa|whatsapp|fax"
    r"|paynow|vipps|swish|n[uú]m(?:ber|mer|ero|éro)|nomor|nr|тел|номер)\b"
    r"|\b(?:t[eé]l[eé][fp]|mobil|llam|appel|anruf|телефон|звони))|[电電][话話]|手[机機]|전화|[☎📞📱]"
)
# And these make it an amount, if its thousands are set apart.
PRICE_WORDS = (
    r"(?i:\b(?:cost|price|worth|salary|total|kost|preis|cuesta|precio|custa|preço|coût|prix|prezzo"
    r"|harga|fiyat|цен|сто[ия]))"
)
