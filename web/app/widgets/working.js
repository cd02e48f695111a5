const UNNOTICED_MILLISECONDS = 200;

/**
 * Mark results as out of date while slow work replaces them. Quick work changes nothing.
 * @template T
 * @param {HTMLElement} results
 * @param {Promise<T>} work
 * @param {boolean} [isSlow] Known beforehand. A long paste keeps the page too busy for a timer.
 */
export async function whileWorking(results, work, isSlow = false) {
  const mark = () => results.classList.add("outdated");
  const timer = setTimeout(mark, UNNOTICED_MILLISECONDS);
  if (isSlow) mark();
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    results.classList.remove("outdated");
  }
}
