"""Telling what WhatsApp wrote into a chat from what people typed. In doubt, it was typed."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

_MARK = "\u200e"  # iOS starts its own words with it, but so do right-to-left keyboards

# WhatsApp's wording in the commonest phone languages (model-written). Others are learnt from the
# chat, where it gives them away.
_IN_ANGLES = re.compile(
    r"(?:media|video note) omitted|medien ausgeschlossen|(?:multimedia|archivo) omitido"
    r"|médias? omis|fichier omis|(?:arquivo de )?mídia ocult[ao]|ficheiro não revelado"
    r"|media (?:omess[io]|weggelaten|tidak disertakan|har utelämnats)|medya dahil edilmedi"
    r"|без меді?и?афайл..|pominięto multimedia|मीडिया के बिना|تم استبعاد الوسائط|המדיה לא נכללה"
    r"|this message was edited|diese nachricht wurde bearbeitet|se editó este mensaje"
    r"|ce message a été modifié|mensagem editada|questo messaggio è stato modificato"
    r"|dit bericht is bewerkt|pesan ini diedit|bu mesaj düzenlendi|сообщение изменено"
    r"|attached: .*",
    re.IGNORECASE,
)
_ATTACHED = (
    *("file attached", "Datei angehängt", "archivo adjunto", "fichier joint", "arquivo anexado"),
    *("file allegato", "bestand bijgevoegd", "file terlampir", "dosya ekli", "файл добавлен"),
)
_SENTENCE = re.compile(
    r"(?:This message was deleted(?: by admin.*)?|You deleted this message"
    r"|Missed (?:voice|video) call|Waiting for this message(?:\. .*)?|live location shared|POLL:"
    r"|Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht"
    r"|Se eliminó este mensaje|Eliminaste este mensaje"
    r"|Ce message a été supprimé|Vous avez supprimé ce message"
    r"|Mensagem apagada|Esta mensagem foi apagada|Você apagou esta mensagem"
    r"|Questo messaggio è stato eliminato|Hai eliminato questo messaggio"
    r"|Dit bericht is verwijderd|Данное сообщение удалено|Вы удалили данное сообщение"
    r"|Pesan ini (?:telah )?dihapus|Anda menghapus pesan ini"
    r"|Bu mesaj silindi|Bu mesajı sildiniz)\.?"
    r"|(?i:location|standort|ubicación|localisation|localização|posizione|lokasi|konum)"
    r" ?: https://maps\.google\.com/\S+"
)
_IOS_ATTACHMENT = re.compile(r"(?:image|video|audio|sticker|GIF|document|Contact card) omitted")
_MARKED_SENTENCE = re.compile(
    r".*(?:[Ee]nd-to-end|Ende-zu-Ende|extremo a extremo|bout en bout|ponta a ponta).*"
    r"|(?:Missed |Silenced )?(?:[Vv]oice|[Vv]ideo|[Gg]roup) call[.,].*"
    r"|You (?:added|removed|changed|created|pinned|blocked|unblocked|turned o|joined using).*"
)
# On iOS a notice about a member, such as "Anna added Ben", stands under that member's name.
_ABOUT_A_MEMBER = re.compile(
    r" (?:added|removed|joined|changed|created|pinned|turned o[nf]+|security code|is a contact"
    r"|hinzugefügt|entfernt|verlassen|añadió|salió|ajouté|adicionou|saiu)\b| left\.?$"
)
_COMING_OR_GOING = re.compile(
    r"(.{1,100}?) (?:added|removed|añadió a|a ajouté|adicionou|ha aggiunto|menambahkan) (.+?)\.?"
    r"|(.{1,100}?) has?t (.+) (?:hinzugefügt|entfernt)\.?"
    r"|(.{1,100}?) (?:left\.?|salió.*|saiu|joined (?:using|from) .*|created group .*)"
)
_AND = re.compile(r", (?:and )?| (?:and|und|y|et|e|dan) ")
_THE_READER = ("you", "du", "dich", "vous", "você", "anda")

_FILE = re.compile(rf"({_MARK})?([^/]{{1,200}}\.\w{{2,5}}) \(([^()]{{1,40}})\)")
_MEDIA_NAME = re.compile(r"[A-Z]{3}-\d{8}-WA\d+\.?\w*")
_MARKED_DOCUMENT = re.compile(rf"[^/]{{1,200}}\.\w{{2,5}}(?: • .{{0,40}})? ?{_MARK}[^{_MARK}]+")
_ANGLES = re.compile(rf"(?:^| )({_MARK})?<([^<>\n]{{1,200}})>$")
_MARKED_END = re.compile(rf" ?{_MARK}((?:[^\s{_MARK}]+ ){{0,4}}[^\s{_MARK}]+)$")
_POLL_OPTION = re.compile(rf"^{_MARK}?OPTION: (.*) \({_MARK}?\d+ votes?\)$")
_LONGEST_TRAILER, _LONGEST_NOTICE = 250, 2_000


def members_in(notice: str) -> list[str]:
    """The people whom a notice names as they come and go.

    >>> members_in("You added Kwame Mensah, Ana and Bo"), members_in("Ana removed the icon")
    (['Kwame Mensah', 'Ana', 'Bo'], ['Ana'])
    """
    found = _COMING_OR_GOING.fullmatch(notice[:_LONGEST_NOTICE])
    names = [name for part in found.groups() if part for name in _AND.split(part)] if found else []
    return [name for name in names if name.lower() not in _THE_READER and not _is_wording(name)]


def _is_wording(text: str) -> bool:
    """Whether it is "You were" or "the icon", rather than "ana" or "Ana de Souza"."""
    words = text.split()
    return len(words) > 1 and (len(words) > 4 or words[0].islower() or words[-1].islower())


class Notices:
    """WhatsApp's own words in one chat, which is given as each message's sender and lines."""

    def __init__(self, messages: Sequence[tuple[str, Sequence[str]]], ios: bool) -> None:
        self._ios = ios
        # On iOS a group speaks first, and says nothing but notices.
        opener = messages[0][0] if messages and ios else None
        silent = all(lines[0].startswith(_MARK) for sender, lines in messages if sender == opener)
        self.group = opener if silent and any(sender != opener for sender, _ in messages) else None
        self._attached = set(_ATTACHED)
        users = defaultdict(list)
        for sender, lines in messages:
            if (file := _FILE.fullmatch(lines[0])) and _MEDIA_NAME.fullmatch(file[2]):
                self._attached.add(file[3])
            if angles := _ANGLES.search(lines[-1][-_LONGEST_TRAILER:]):
                users[angles[2]].append(sender)
        self._repeated = {
            phrase
            for phrase, senders in users.items()
            if len(senders) > 2 and len(set(senders)) > 1 and not phrase.islower()
        }

    def typed(self, sender: str, lines: Sequence[str], flagged: bool) -> str:
        """A message without what WhatsApp put around it. `flagged` ones have an attachment."""
        first, *rest = lines
        if first.lstrip(_MARK) == "POLL:":
            rest = [_POLL_OPTION.sub(r"\1", line) for line in rest]
        kept = rest if self._is_placeholder(sender, first.rstrip(), flagged) else lines
        return self._without_trailer("\n".join(kept).strip(), flagged and kept is lines)

    def _is_placeholder(self, sender: str, line: str, flagged: bool) -> bool:
        if not sender:
            return False  # an excerpt starts in the middle of a message
        plain = line.replace(_MARK, "")
        # Android writes "null" for a call, or for a photo that can be viewed only once.
        unmarked = _IOS_ATTACHMENT.fullmatch(plain) if self._ios else line == "null"
        if unmarked or _SENTENCE.fullmatch(plain):
            return True
        if file := _FILE.fullmatch(line):
            return file[3] in self._attached or bool(file[1] and " " not in file[2])
        if angles := _ANGLES.fullmatch(line):
            return self._is_whatsapps(angles)
        if line.startswith(_MARK):
            named = sender in " ".join(plain.split()) and _ABOUT_A_MEMBER.search(plain)
            if sender == self.group or named or _MARKED_SENTENCE.fullmatch(plain):
                return True
        return flagged and bool(_MARKED_DOCUMENT.fullmatch(line))

    def _without_trailer(self, text: str, flagged: bool) -> str:
        """WhatsApp adds a few words after a caption, and after an edited message."""
        start = max(0, len(text) - _LONGEST_TRAILER)
        if (angles := _ANGLES.search(text, start)) and self._is_whatsapps(angles):
            return text[: angles.start()].rstrip()
        if (end := _MARKED_END.search(text, start)) and (
            flagged or _IOS_ATTACHMENT.fullmatch(end[1])
        ):
            return text[: end.start()].rstrip()
        return text

    def _is_whatsapps(self, angles: re.Match[str]) -> bool:
        mark, phrase = angles.groups()
        return bool(mark or phrase in self._repeated or _IN_ANGLES.fullmatch(phrase.rstrip(".")))
