// The runtime's own failures. Their messages are written for the person at the keyboard.

/**
 * @param {string} name
 * @param {string} message
 * @param {unknown} [cause]
 */
export function namedError(name, message, cause) {
  return Object.assign(new Error(message, { cause }), { name });
}

/**
 * @param {string} reason
 * @param {unknown} [cause]
 */
export const downloadError = (reason, cause) =>
  Object.assign(
    namedError(
      "StartupError",
      `Part of pylid could not be downloaded (${reason}). Check the connection and try again.`,
      cause,
    ),
    { inDownload: true },
  );

/** @param {unknown} cause */
export const startupError = (cause) =>
  namedError(
    "StartupError",
    "pylid could not start. Close other tabs to free memory, or update the browser, and try again.",
    cause,
  );

export const unsupportedError = () =>
  namedError(
    "StartupError",
    "pylid needs WebAssembly, which is missing or turned off in this browser. " +
      "Turn it on, or use a current Chrome, Edge, Firefox or Safari.",
  );

/** @param {unknown} cause */
export const crashError = (cause) =>
  namedError("CrashError", "pylid stopped unexpectedly, perhaps for lack of memory.", cause);

export const closedError = () => namedError("AbortError", "This identifier has been closed.");
