import { byId, part } from "../dom.js";

/**
 * A range input that shows its value in its label.
 * @param {string} id
 * @param {() => void} onChange
 * @returns {() => number} Reads the value.
 */
export function createSlider(id, onChange) {
  const input = byId(id, HTMLInputElement);
  const showValue = () => {
    part(`${id}-value`).textContent = input.valueAsNumber.toFixed(2);
  };
  input.addEventListener("input", () => {
    showValue();
    onChange();
  });
  showValue();
  return () => input.valueAsNumber;
}
