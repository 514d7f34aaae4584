// What tells regions and cages apart: walls, and tints to go with them.

import { Grid } from "starcage/grid.js";

const SVG = "http://www.w3.org/2000/svg";
const TINTS = 10;
const INSET = 0.12; // Of a second region's outline, in cells.

/** A drawing to lay over the cells, one unit a cell. */
export function drawWalls(puzzle) {
  const grid = new Grid(puzzle.grid);
  const [height, width] = [grid.rows.length, grid.columns.length];
  const paths = {
    boxes: puzzle.boxes ? chequer(height, width, puzzle.boxes) : "",
    lines: "",
    walls: `M0 0H${width}V${height}H0Z`,
    second: puzzle.second_grid ? insetOutlines(new Grid(puzzle.second_grid)) : "",
  };
  for (const cell of grid.cells) {
    const [row, column] = grid.places[cell];
    for (const [side, stroke] of [
      [[0, -1], "v1"],
      [[-1, 0], "h1"],
    ]) {
      const other = grid.beside(cell, side);
      if (other === undefined) continue;
      paths[grid.labels[other] === grid.labels[cell] ? "lines" : "walls"] +=
        `M${column} ${row}${stroke}`;
    }
  }
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.ariaHidden = true;
  for (const [name, outline] of Object.entries(paths)) {
    if (!outline) continue;
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("class", name);
    path.setAttribute("d", outline);
  }
  return svg;
}

/** Every other box. */
function chequer(height, width, [rows, columns]) {
  let path = "";
  for (let top = 0; top < height; top += rows) {
    for (let left = ((top / rows + 1) % 2) * columns; left < width; left += 2 * columns)
      path += `M${left} ${top}h${columns}v${rows}h${-columns}Z`;
  }
  return path;
}

/** A line just inside each region, so that it shows where it runs along a wall too. */
function insetOutlines(grid) {
  let path = "";
  for (const cell of [...grid.groups.values()].flat()) {
    const [row, column] = grid.places[cell];
    const isOwn = (down, right) => grid.labels[grid.beside(cell, [down, right])] === grid.labels[cell];
    for (const [down, right] of [[-1, 0], [0, -1], [0, 1], [1, 0]]) {
      if (isOwn(down, right)) continue;
      const [from, to] = [-1, 1].map((way) => {
        const [y, x] = [way * Math.abs(right), way * Math.abs(down)];
        // It stops short of an outer corner, and runs on round an inner one.
        const reach = 0.5 + (!isOwn(y, x) ? -INSET : isOwn(y + down, x + right) ? INSET : 0);
        const out = 0.5 - INSET;
        return `${column + 0.5 + right * out + x * reach} ${row + 0.5 + down * out + y * reach}`;
      });
      path += `M${from}L${to}`;
    }
  }
  return path;
}

/** A tint that follows from the label alone, so that it stays the same while a region is drawn. */
export function tintOf(label) {
  const number = /^\d+$/.test(label) ? Number(label.slice(-3)) : label.codePointAt(0) - 65;
  return ((number % TINTS) + TINTS) % TINTS;
}

/** Each region's own tint, or the next one if a neighbour has that. */
export function regionTints(grid) {
  const tints = new Map();
  for (const [label, cells] of grid.groups) {
    const taken = new Set(
      cells.flatMap((cell) => grid.neighbours(cell)).map((c) => tints.get(grid.labels[c])),
    );
    let tint = tintOf(label);
    for (let tries = 0; taken.has(tint) && tries < TINTS; tries++) tint = (tint + 1) % TINTS;
    tints.set(label, tint);
  }
  return tints;
}
