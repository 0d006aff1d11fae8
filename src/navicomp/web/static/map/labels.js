// All text claims its room here, first come first served, so that none overlaps.

/** @import {Box, Place, Point} from "./types.js" */
/** @import {Theme, Tone} from "./theme.js" */

/**
 * @typedef {object} Type a style of lettering
 * @property {number} size
 * @property {Tone} tone
 * @property {number} [weight]
 * @property {number} [spacing] between letters
 * @property {number} [air] kept clear around it
 * @property {boolean} [shy] left out rather than laid across the course
 * @property {boolean} [italic]
 * @property {boolean} [bare] no halo, for text on a plate of its own
 */

const CELL = 48;
const MOST_WIDTHS = 20_000;
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, -1],
  [1, 1],
  [-1, -1],
  [-1, 1],
];

/** @type {(centre: Point, halfWidth: number, halfHeight?: number) => Box} */
export const boxAt = ({ x, y }, halfWidth, halfHeight = halfWidth) => ({
  left: x - halfWidth,
  top: y - halfHeight,
  right: x + halfWidth,
  bottom: y + halfHeight,
});

/** @param {Box} a @param {Box} b */
const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export class Labels {
  /** @type {Box[][]} */
  #cells = [];
  #columns = 0;
  #rows = 0;
  #width = 0;
  #height = 0;
  /** @type {Map<Type, {text: string, at: Point, angle: number}[]>} */
  #queue = new Map();
  /** @type {Map<Type, Map<string, number>>} */
  #widths = new Map();
  /** @type {Type | null} */
  #current = null;
  /** The places named in this frame, so that a name can be clicked. @type {Map<Place, Box>} */
  named = new Map();
  /** Whether a box is clear of the chosen course. @type {(box: Box) => boolean} */
  offCourse = () => true;

  /** @param {CanvasRenderingContext2D} ctx @param {Theme} theme */
  constructor(ctx, theme) {
    this.ctx = ctx;
    this.theme = theme;
  }

  /** @param {number} width @param {number} height */
  begin(width, height) {
    [this.#width, this.#height] = [width, height];
    [this.#columns, this.#rows] = [Math.ceil(width / CELL), Math.ceil(height / CELL)];
    this.#cells = Array.from({ length: this.#columns * this.#rows }, () => []);
    this.#queue.clear();
    this.#current = null;
    this.named.clear();
  }

  /** @param {Box} box */
  reserve(box) {
    this.#anyCell(box, (cell) => void cell.push(box));
  }

  /** @param {Box} box */
  isFree(box) {
    if (box.left < 0 || box.top < 0) return false;
    if (box.right > this.#width || box.bottom > this.#height) return false;
    return !this.#anyCell(box, (cell) => cell.some((other) => overlap(box, other)));
  }

  /** Reserve a box if it is free. @param {Box} box */
  claim(box) {
    const free = this.isFree(box);
    if (free) this.reserve(box);
    return free;
  }

  /** @param {string} text @param {Type} type */
  measure(text, type) {
    let widths = this.#widths.get(type);
    if (!widths || widths.size > MOST_WIDTHS) this.#widths.set(type, (widths = new Map()));
    let width = widths.get(text);
    if (width === undefined) {
      this.#use(type);
      widths.set(text, (width = this.ctx.measureText(text).width));
    }
    return width;
  }

  /** Write in room already claimed. @param {string} text @param {Point} at @param {Type} type */
  write(text, at, type, angle = 0) {
    const queue = this.#queue.get(type) ?? [];
    queue.push({ text, at, angle });
    this.#queue.set(type, queue);
  }

  /**
   * Centre text on a pixel, if it fits.
   * @param {string} text
   * @param {Point} at
   * @param {Type} type
   */
  centred(text, at, type, angle = 0) {
    const [width, half] = [this.measure(text, type), type.size * 0.6 + 1];
    // Slanted text claims a chain of small boxes; one box around it would be mostly empty.
    const links = angle ? Math.ceil(width / 12) : 1;
    const [cos, sin, link] = [Math.cos(angle), Math.sin(angle), width / links];
    const halfWidth = (Math.abs(cos) * link) / 2 + Math.abs(sin) * half + 1;
    const halfHeight = (Math.abs(sin) * link) / 2 + Math.abs(cos) * half;
    const boxes = [];
    for (let i = 0; i < links; i++) {
      const along = (i + 0.5) * link - width / 2;
      const centre = { x: at.x + cos * along, y: at.y + sin * along };
      const box = boxAt(centre, halfWidth, halfHeight);
      if (!this.isFree(box)) return false;
      if (type.shy && !this.offCourse(angle ? boxAt(centre, 6) : box)) return false;
      boxes.push(box);
    }
    for (const box of boxes) this.reserve(box);
    this.write(text, at, type, angle);
    return true;
  }

  /**
   * Put text on the first free side of a mark.
   * @param {string} text @param {Point} at @param {number} radius @param {Type} type
   * @returns {Box | null}
   */
  beside(text, at, radius, type, anywhere = false) {
    const [halfWidth, halfHeight] = [this.measure(text, type) / 2 + 1, type.size * 0.6 + 1];
    for (const [across, down] of SIDES) {
      const centre = {
        x: at.x + across * (radius + 2 + halfWidth),
        y: at.y + down * ((across ? radius / 2 : radius + 0.5) + halfHeight),
      };
      const box = boxAt(centre, halfWidth, halfHeight);
      if (!this.isFree(box) || !(anywhere || this.offCourse(box))) continue;
      const air = type.air ?? 0;
      this.reserve(boxAt(centre, halfWidth + air, halfHeight + air / 2));
      this.write(text, centre, type);
      return box;
    }
    return anywhere || type.shy ? null : this.beside(text, at, radius, type, true);
  }

  /** Text goes on last, so that no line crosses it, and by style, as changing font is slow. */
  paint() {
    const { ctx, theme } = this;
    Object.assign(ctx, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    Object.assign(ctx, { globalAlpha: 1, lineWidth: 3.5, strokeStyle: theme.bg });
    ctx.setLineDash([]);
    for (const [type, queue] of this.#queue) {
      this.#use(type);
      ctx.fillStyle = theme[type.tone];
      for (const { text, at, angle } of queue) {
        const [x, y] = angle ? [0, 0] : [Math.round(at.x), Math.round(at.y)];
        if (angle) {
          ctx.save();
          ctx.translate(at.x, at.y);
          ctx.rotate(angle);
        }
        if (!type.bare) ctx.strokeText(text, x, y);
        ctx.fillText(text, x, y);
        if (angle) ctx.restore();
      }
    }
  }

  /** @param {Type} type */
  #use(type) {
    if (type === this.#current) return;
    this.#current = type;
    const slant = type.italic ? "italic " : "";
    this.ctx.font = `${slant}${type.weight ?? 400} ${type.size}px ${this.theme.font}`;
    this.ctx.letterSpacing = `${type.spacing ?? 0}px`;
  }

  /** @param {Box} box @param {(cell: Box[]) => boolean | void} test */
  #anyCell(box, test) {
    const right = Math.min(this.#columns - 1, Math.floor(box.right / CELL));
    const bottom = Math.min(this.#rows - 1, Math.floor(box.bottom / CELL));
    for (let row = Math.max(0, Math.floor(box.top / CELL)); row <= bottom; row++) {
      for (let column = Math.max(0, Math.floor(box.left / CELL)); column <= right; column++) {
        if (test(this.#cells[row * this.#columns + column])) return true;
      }
    }
    return false;
  }
}
