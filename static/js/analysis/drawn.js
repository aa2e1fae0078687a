// Arrows and circles as a comment holds them: [%cal Ge2e4,Rd1h5] and [%csl Yf7].
// Each is kept here as its colour and two squares, and a circle has the same square twice.

const DRAWING = /^\[%c(?:al|sl)\s+((?:[GRBY](?:[a-i]\d){1,2}[\s,]*)+)\]$/;

/**
 * @param {string[]} commands
 * @returns {string[]}
 */
export function shapesIn(commands) {
  const listed = commands.flatMap((each) => DRAWING.exec(each)?.[1].match(/[A-Z][a-z\d]+/g) ?? []);
  return [...new Set(listed.map((each) => (each.length === 3 ? each + each.slice(1) : each)))];
}

/**
 * The same commands with these shapes in the place of theirs. Any that cannot be read stays.
 * @param {string[]} commands
 * @param {string[]} shapes
 */
export function withShapes(commands, shapes) {
  const isCircle = (/** @type {string} */ shape) => shape.slice(1, 3) === shape.slice(3);
  const circles = shapes.filter(isCircle).map((shape) => shape.slice(0, 3));
  const arrows = shapes.filter((shape) => !isCircle(shape));
  return [
    ...commands.filter((each) => !DRAWING.test(each)),
    ...(circles.length > 0 ? [`[%csl ${circles}]`] : []),
    ...(arrows.length > 0 ? [`[%cal ${arrows}]`] : []),
  ];
}

/**
 * Drawing a shape again rubs it out, unless that is in another colour.
 * @param {string[]} shapes
 * @param {string} shape
 */
export function toggled(shapes, shape) {
  const others = shapes.filter((each) => each.slice(1) !== shape.slice(1));
  return shapes.includes(shape) ? others : [...others, shape];
}
