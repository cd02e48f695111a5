// Model-written sentences, checked by no speaker.

export const EXAMPLES = [
  ["German", "Am Wochenende fahren wir mit dem Fahrrad zum See, wenn das Wetter schön bleibt."],
  ["English + Kokborok", "Ang tini belai busy tongo, sorry. Next week o phaisidi do"],
  [
    "Hinglish",
    "Kal mujhe subah jaldi utha dena yaar 🙏 I can't be late again, warna boss bahut gussa karega",
  ],
  ["Arabic", "ذهبنا إلى المكتبة صباح اليوم لنقرأ كتابا جديدا عن تاريخ المدينة."],
  ["Turkish + German", "Yarın sınavım var, aber ich habe noch gar nichts gelernt, ne yapacağım?"],
  ["Close call", "Danas je lijep dan."],
];
