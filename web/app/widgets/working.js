const UNNOTICED_MILLISECONDS = 200;

/**
 * Mark results as out of date while slow work replaces them. Quick work changes nothing.
 * @template T
 * @param {HTMLElement} results
 * @param {Promise<T>} work
 */
export async function whileWorking(results, work) {
  const timer = setTimeout(() => results.classList.add("outdated"), UNNOTICED_MILLISECONDS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    results.classList.remove("outdated");
  }
}
