import { byId, part } from "../dom.js";

/**
 * A range input that shows its value in its label.
 * @param {string} id
 * @param {() => void} onChange
 * @returns {() => number} Reads the value.
 */
export function createSlider(id, onChange) {
  const input = byId(id, HTMLInputElement);
  input.addEventListener("input", () => {
    setSlider(id, input.valueAsNumber);
    onChange();
  });
  setSlider(id, input.valueAsNumber);
  return () => input.valueAsNumber;
}

/**
 * A slider's least and greatest values.
 * @param {string} id
 */
export function endsOf(id) {
  const { min, max } = byId(id, HTMLInputElement);
  return [Number(min), Number(max)];
}

/**
 * Move a slider as near to a value as it goes.
 * @param {string} id
 * @param {number} value
 */
export function setSlider(id, value) {
  const input = byId(id, HTMLInputElement);
  input.valueAsNumber = value;
  part(`${id}-value`).textContent = input.valueAsNumber.toFixed(2);
}
