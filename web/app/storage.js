// All that the page keeps on the device. Every later release must open what is written here.
//
// Version 1:
//   IndexedDB "pylid", store "profiles": {tag, bytes}, where `bytes` is a .pylid file, which
//     carries its own format version.
//   localStorage "pylid.v1.theme": "light" or "dark".

/** @typedef {{tag: string, bytes: Uint8Array<ArrayBuffer>}} StoredProfile */

const DATABASE_VERSION = 1;
const PROFILES = "profiles";
const THEME = "pylid.v1.theme";

const otherTabs = new BroadcastChannel("pylid.profiles");

/** @returns {Promise<StoredProfile[]>} */
export const readProfiles = () => transact("readonly", (store) => store.getAll());

/**
 * Store a profile, but only over what this tab last saw there, so that no tab's work is lost.
 * @param {StoredProfile} profile
 * @param {Uint8Array | undefined} seen
 * @returns {Promise<boolean>} False if another tab has changed it since.
 */
export async function writeProfile({ tag, bytes }, seen) {
  let written = false;
  await transact("readwrite", (store) => {
    const request = store.get(tag);
    request.onsuccess = () => {
      written = sameBytes(request.result?.bytes, seen);
      if (written) store.put({ tag, bytes });
    };
    return request;
  });
  // Asks the browser not to clear the profiles when the disk runs low. Absent on plain http.
  navigator.storage?.persist?.();
  return written;
}

/** @type {(a?: Uint8Array, b?: Uint8Array) => boolean} */
export const sameBytes = (a, b) =>
  a && b ? a.length === b.length && a.every((byte, at) => byte === b[at]) : a === b;

/** @param {() => void} listener Hears of another tab's changes to the profiles. */
export const onProfilesChange = (listener) => otherTabs.addEventListener("message", listener);

/** @param {string} tag */
export const eraseProfile = (tag) => transact("readwrite", (store) => store.delete(tag));

/**
 * Settles when the transaction does: a full disk only shows at the commit.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} act
 * @returns {Promise<T>}
 */
async function transact(mode, act) {
  const database = await openDatabase();
  try {
    return await new Promise((resolve, reject) => {
      const transaction = database.transaction(PROFILES, mode);
      const request = act(transaction.objectStore(PROFILES));
      transaction.oncomplete = () => {
        if (mode === "readwrite") otherTabs.postMessage("changed");
        resolve(request.result);
      };
      transaction.onabort = () => reject(transaction.error);
    });
  } finally {
    database.close();
  }
}

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("pylid", DATABASE_VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(PROFILES, { keyPath: "tag" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export function readTheme() {
  try {
    return localStorage.getItem(THEME);
  } catch {
    return null;
  }
}

/** @param {string | null} theme Null follows the system again. */
export function writeTheme(theme) {
  try {
    if (theme) localStorage.setItem(THEME, theme);
    else localStorage.removeItem(THEME);
  } catch {
    // With storage blocked or full, the choice lasts for this visit.
  }
}
