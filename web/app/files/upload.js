// One file or many, packed for Python.

import { MAX_MEGABYTES, readBytes } from "../widgets/drop.js";
import { count } from "../wording.js";

/**
 * @typedef {object} Upload
 * @property {string} name
 * @property {[name: string, size: number][] | null} members Null for a single file.
 * @property {Promise<Blob | Uint8Array>} data The bytes of all the members, end to end.
 */

/**
 * @param {File[]} files
 * @returns {Upload}
 */
export function pack(files) {
  const paths = files.map((file) => file.webkitRelativePath || file.name);
  const folder = `${paths[0].split("/")[0]}/`;
  const inFolder = paths.every((path) => path.startsWith(folder));
  if (files.length === 1 && !inFolder) {
    return { name: paths[0], members: null, data: readBytes(files[0]) };
  }
  const name = inFolder ? folder.slice(0, -1) : count(files.length, "file");
  // Python names the pictures and recordings that it passes over, and needs none of their bytes.
  const members = files
    .map((file, at) => {
      const content = /^(image|audio|video)\//.test(file.type) ? [] : [file];
      return new File(content, inFolder ? paths[at].slice(folder.length) : paths[at]);
    })
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  return { name, members: members.map((file) => [file.name, file.size]), data: joined(members) };
}

/** @param {File[]} files */
async function joined(files) {
  if (files.reduce((sum, file) => sum + file.size, 0) > MAX_MEGABYTES * 1e6) {
    throw new Error(
      `The page reads up to ${MAX_MEGABYTES} MB at a time. ` +
        "Choose fewer files, or use pylid's command line, which takes more.",
    );
  }
  return new Blob(await Promise.all(files.map(readBytes)));
}
