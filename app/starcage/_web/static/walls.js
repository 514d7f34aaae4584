// What tells regions and cages apart: walls, and tints to go with them.

const SVG = "http://www.w3.org/2000/svg";
const TINTS = 10;

/** A drawing to lay over the cells, one unit a cell. */
export function drawWalls(grid) {
  const size = grid.rows.length;
  const paths = { lines: "", walls: `M0 0H${size}V${size}H0Z` };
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
  svg.setAttribute("viewBox", `0 0 ${size} ${size}`);
  svg.ariaHidden = true;
  for (const [name, outline] of Object.entries(paths)) {
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("class", name);
    path.setAttribute("d", outline);
  }
  return svg;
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
