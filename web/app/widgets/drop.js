// Files come by dropping or by choosing, and reach the caller the same way.

const MAX_MEGABYTES = 50;

/**
 * @param {HTMLInputElement} input
 * @param {(files: File[]) => void} onFiles
 */
export function onFilesChosen(input, onFiles) {
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // so that the same file can be chosen again
    if (files.length) onFiles(files);
  });
}

/**
 * @param {HTMLElement} area
 * @param {(files: File[]) => void} onFiles
 */
export function onFilesDropped(area, onFiles) {
  area.addEventListener("dragover", (event) => {
    area.classList.toggle("dragging", event.dataTransfer?.types.includes("Files"));
  });
  area.addEventListener("dragleave", () => area.classList.remove("dragging"));
  area.addEventListener("drop", (event) => {
    area.classList.remove("dragging");
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length) onFiles(files);
  });
}

/**
 * Take a copy of a file, which stays readable when the original is changed or moved.
 * @param {File} file
 */
export async function readBytes(file) {
  if (file.size > MAX_MEGABYTES * 1e6) {
    throw new Error(
      `${file.name}: the page reads files of up to ${MAX_MEGABYTES} MB. ` +
        "Split it, or use pylid's command line, which takes larger ones.",
    );
  }
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Error(`${file.name}: it could not be read. If it is a folder, choose a file in it.`);
  }
}
