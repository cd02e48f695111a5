// Model-written files, for trying the view with nothing at hand.

const SURVEY = `respondent,visited,comment
1,2025-03-03,"The new reading room is lovely, but it gets noisy after school."
2,2025-03-03,Es wäre schön wenn die Bibliothek auch sonntags geöffnet hätte.
3,2025-03-04,Le personnel est très aimable et toujours prêt à aider.
4,2025-03-04,super
5,2025-03-05,Faltan libros para niños en otros idiomas.
6,2025-03-06,Çalışma salonunda daha fazla priz olmalı.
7,2025-03-06,Please bring back the Saturday story hour!
8,2025-03-07,Дуже зручно замовляти книжки через сайт.
9,2025-03-07,أتمنى أن تفتح المكتبة حتى وقت متأخر.
10,2025-03-08,Normal
11,2025-03-10,Mehr Fahrradständer bitte
12,2025-03-10,More comics please
`;

const CHAT = `03/03/2025, 18:02 - A: Kal pariksha kis samay hai? Are we still meeting at the library?
03/03/2025, 18:04 - B: Haan, but main thoda late aaunga 😅
03/03/2025, 18:05 - A: Chinta mat karo. Please bring my notes
03/03/2025, 18:09 - B: Sorry yaar, woh to ghar par hi reh gaye
03/03/2025, 18:10 - A: Theek hai, just send me a photo tonight. Dhanyavaad!
`;

const ESSAYS = {
  "Amira.txt":
    "Amira, 9b\n\nPendant les vacances, je suis allée chez ma grand-mère. Nous avons fait du " +
    "pain ensemble et nous avons visité le marché tous les matins.",
  "Jonas.txt":
    "Jonas, 9b\n\nL'été dernier, j'ai joué au football avec mes amis. We went to the lake every " +
    "day because it was so hot. Le soir, nous avons mangé des glaces.",
  "Mei.txt":
    "Mei, 9b\n\nI stayed at home this summer and read a lot of books. My favourite was about a " +
    "girl who builds a boat. C'était très intéressant.",
};

export const SAMPLES = [
  { label: "a survey", files: [new File([SURVEY], "sample-survey.csv")], mixed: false },
  {
    label: "three essays",
    files: Object.entries(ESSAYS).map(([name, text]) => new File([text], name)),
    mixed: false,
  },
  { label: "a Hinglish chat", files: [new File([CHAT], "sample-chat.txt")], mixed: true },
];
