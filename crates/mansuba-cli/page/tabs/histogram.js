// How many positions are won and lost in each number of moves.

import { svg } from "../dom.js";
import { count, plural } from "../words.js";

const [WIDTH, HEIGHT, LEFT, FOOT] = [420, 96, 34, 18];
const POWER_NAMES = ["", "k", "M", "G", "T", "P"];

/**
 * The scale is logarithmic, since the longest mates are the rarest and the most interesting.
 * @param {number[]} plies The positions that end after each number of plies.
 */
export function drawHistogram(plies) {
  const longest = Math.ceil((plies.length - 1) / 2);
  const decades = Math.max(1, Math.ceil(Math.log10(Math.max(1, ...plies))));
  const slot = (WIDTH - LEFT) / Math.max(longest + 1, 12);
  const rise = (/** @type {number} */ number) =>
    ((Math.log10(number) + 0.3) / (decades + 0.7)) * HEIGHT;
  const parities = new Set(plies.flatMap((number, ply) => (number ? [ply % 2] : [])));
  const width = (0.85 * slot) / Math.max(parities.size, 1);

  const bars = plies.flatMap((number, ply) => {
    if (!number) return [];
    const [moves, isWin] = [Math.ceil(ply / 2), ply % 2 === 1];
    const x = LEFT + moves * slot + (parities.size > 1 && !isWin ? width : 0);
    const title = svg(
      "title",
      {},
      `${count(number)} ${isWin ? "won" : "lost"} in ${plural(moves, "move")}`,
    );
    const box = { x, width, y: HEIGHT - rise(number), height: rise(number) };
    return [svg("rect", { ...box, "data-category": isWin ? "win" : "loss" }, title)];
  });
  const levels = multiples(Math.ceil(decades / 3), decades).flatMap((power) => {
    const y = HEIGHT - rise(10 ** power);
    const name = 10 ** (power % 3) + POWER_NAMES[Math.floor(power / 3)];
    return [
      svg("path", { d: `M${LEFT} ${y}H${WIDTH}` }),
      svg("text", { x: LEFT - 5, y: y + 3, "text-anchor": "end" }, name),
    ];
  });
  const stride = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((step) => longest / step <= 10) ?? 1000;
  const ticks = multiples(stride, longest).map((moves) =>
    svg(
      "text",
      { x: LEFT + (moves + 0.42) * slot, y: HEIGHT + 13, "text-anchor": "middle" },
      String(moves),
    ),
  );
  const label = `Positions by the winner's moves, up to ${longest}`;
  const picture = {
    viewBox: `0 0 ${WIDTH + 6} ${HEIGHT + FOOT}`,
    class: "histogram",
    role: "img",
    "aria-label": label,
  };
  return svg("svg", picture, ...levels, ...bars, ...ticks);
}

/** @param {number} step @param {number} most */
function multiples(step, most) {
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step);
}
