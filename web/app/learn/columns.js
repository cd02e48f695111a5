// A column chart over letters, for the text alone or beside a language.

import { svg } from "../dom.js";
import { draw, line, textWidth, widthOf, write } from "./drawing.js";

const HEIGHT = 200;
const [TOP, BOTTOM, LEFT] = [40, HEIGHT - 26, 36];
const STYLES = ["solid hue-0", "hollow hue-1"];

/**
 * @param {HTMLElement} host
 * @param {string[]} letters
 * @param {{name: string, values: number[]}[]} series
 * @param {(value: number) => string} format
 * @param {number} finestTick The smallest step worth marking on the axis.
 */
export function drawColumns(host, letters, series, format, finestTick) {
  const width = widthOf(host);
  const values = series.flatMap((each) => each.values);
  const tick = niceStep(Math.max(0, ...values) - Math.min(0, ...values), finestTick);
  const low = Math.floor(Math.min(0, ...values) / tick);
  const high = Math.max(1, Math.ceil(Math.max(...values) / tick));
  /** @param {number} value */
  const y = (value) => BOTTOM - ((value / tick - low) / (high - low)) * (BOTTOM - TOP);
  const slot = (width - LEFT) / letters.length;
  const thickness = Math.min(22, (slot * 0.72) / series.length);

  const shapes = [];
  for (let mark = low; mark <= high; mark++) {
    const level = y(mark * tick);
    shapes.push(line([LEFT, level], [width, level], mark ? "grid" : "axis"));
    shapes.push(write([LEFT - 6, level], format(mark * tick), "minor", "end"));
  }
  let keyLeft = LEFT;
  series.forEach(({ name, values }, which) => {
    shapes.push(svg("rect", { x: keyLeft, y: 4, width: 11, height: 11, class: STYLES[which] }));
    shapes.push(write([keyLeft + 17, 10], name, "", "start"));
    keyLeft += textWidth(name) + 34;
    values.forEach((value, at) => {
      const column = {
        x: LEFT + slot * (at + 0.5) + thickness * (which - series.length / 2) + 1,
        y: Math.min(y(value), y(0)),
        width: Math.max(1, thickness - 2),
        height: Math.abs(y(value) - y(0)),
        class: STYLES[which],
      };
      shapes.push(
        svg("rect", column, svg("title", {}, `${name}, ${letters[at]}: ${format(value)}`)),
      );
      if (series.length === 1 && textWidth(format(value)) < slot) {
        shapes.push(write([column.x + column.width / 2, column.y - 8], format(value), "minor"));
      }
    });
  });
  shapes.push(
    ...letters.map((each, at) => write([LEFT + slot * (at + 0.5), HEIGHT - 11], each, "major")),
  );

  const description = series.map(
    ({ name, values }) =>
      `${name}: ${values.map((v, at) => `${letters[at]} ${format(v)}`).join(", ")}.`,
  );
  draw(host, HEIGHT, description.join(" "), shapes);
}

/**
 * A round step that cuts a range into about four.
 * @param {number} range
 * @param {number} finest
 */
function niceStep(range, finest) {
  const rough = Math.max(range / 5, finest);
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
}
