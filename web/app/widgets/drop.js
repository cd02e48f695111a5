// Files come by dropping or by choosing, and reach the caller the same way.

export const MAX_MEGABYTES = 50;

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
  area.addEventListener("drop", async ({ dataTransfer }) => {
    area.classList.remove("dragging");
    const items = [...(dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
    const files = (await Promise.all(items.map(filesOf))).flat();
    if (files.length) onFiles(files);
  });
}

/**
 * A dropped file, or the files in a dropped folder. A folder that gives none stands for itself.
 * @param {DataTransferItem} item
 */
async function filesOf(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  const inside = entry?.isDirectory ? await filesUnder(entry).catch(() => []) : [];
  return inside.length || !file ? inside : [file];
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>} Each named by its path.
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    const leaf = /** @type {FileSystemFileEntry} */ (entry);
    /** @type {File} */
    const file = await new Promise((resolve, reject) => leaf.file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1), { type: file.type })];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} A hundred at a time, at most. */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return files;
    for (const child of some) files.push(...(await filesUnder(child)));
  }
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
    throw new Error(`${file.name}: it could not be read, or is an empty folder.`);
  }
}
