import { startCatalogue } from "./catalogue/view.js";
import { call, startEngine } from "./engine.js";
import { startFiles } from "./files/view.js";
import { startIdentify } from "./identify/view.js";
import { setLanguages } from "./languages.js";
import { startLearn } from "./learn/view.js";
import { startLearning } from "./learning.js";
import { startReadiness, watchReadiness } from "./readiness.js";
import { startRouter } from "./router.js";
import { restoreProfiles } from "./teach/profiles.js";
import { startTeach } from "./teach/view.js";
import { startTheme } from "./theme.js";

startTheme();
startRouter();
startReadiness();
const firstAnswer = startIdentify();
startFiles();
startLearn();
startCatalogue();
startTeach();
startEngine(async (callFreshPython) => {
  await restoreProfiles(callFreshPython);
  setLanguages(await callFreshPython("languages"));
});

// A file dropped beside its target would replace the page, and the user's text with it.
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}

await firstAnswer;
document.documentElement.dataset.ready = "";
// The largest script's tables are unpacked now, so that the first keystroke does not wait.
call("inspect", { text: "Warming up" }).catch(() => {});
await startLearning();
document.documentElement.dataset.complete = "";
// Only now, because saving the app for offline use fetches every file that is still missing.
watchReadiness();
