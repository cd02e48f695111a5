import { loadFileReaders, startEngine } from "./engine.js";
import { startFiles } from "./files/view.js";
import { startIdentify } from "./identify/view.js";
import { setLanguages } from "./languages.js";
import { startLearn } from "./learn/view.js";
import { linkDownloads, watchReadiness } from "./readiness.js";
import { startRouter } from "./router.js";
import { restoreProfiles } from "./teach/profiles.js";
import { startTeach } from "./teach/view.js";
import { startTheme } from "./theme.js";

startEngine(async (callFreshPython) => {
  await restoreProfiles(callFreshPython);
  setLanguages(await callFreshPython("languages"));
});
startTheme();
startRouter();
linkDownloads();
const firstAnswer = startIdentify();
startFiles();
startLearn();
startTeach();

// A file dropped beside its target would replace the page, and the user's text with it.
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}

await firstAnswer;
document.documentElement.dataset.ready = "";
watchReadiness();
// Fetched for everyone, so that no request tells the host that a file was opened.
// A failure is reported when the readers are first needed.
loadFileReaders().catch(() => {});
