// The shapes that the map's modules share. This file holds no code.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {"dot" | "square" | "star"} Shape */

/**
 * A place in chart units, with y running down the screen.
 * @typedef {object} Place
 * @property {string} id
 * @property {string} name
 * @property {number} x
 * @property {number} y
 * @property {number} tier 0 for the most notable, to 3 for the least
 * @property {Shape} shape
 * @property {string} detail a line for the tooltip
 * @property {string} [suffix] follows the name on the map
 * @property {string} [note]
 * @property {boolean} [secret]
 * @property {string} [hazard] the name of a hazard here
 * @property {boolean} [expected] whether that hazard has yet to begin
 * @property {string} [within] the name of a hazard whose area it is in
 */

/**
 * One frame's tools. Drawing is in CSS pixels.
 * @typedef {object} Frame
 * @property {CanvasRenderingContext2D} ctx
 * @property {import("./camera.js").Camera} camera
 * @property {import("./labels.js").Labels} labels
 * @property {import("./theme.js").Theme} theme
 * @property {import("./reach.js").Reach | null} reach
 * @property {Ranges | null} ranges
 */

/**
 * How to draw one kind of chart. A map script exports `sceneOf(chart)`, which returns one.
 * @typedef {object} Scene
 * @property {string} title
 * @property {string} [advice] for when it has no places
 * @property {Place[]} places the most notable first
 * @property {(id: string) => Place | undefined} locate
 * @property {(ranges: Ranges | null) => Point[]} extent what a view of it all must hold
 * @property {(points: Point[]) => number} leastSpan the closest a fit goes
 * @property {{widest: number, narrowest: number, within?: Box}} limits on the view, in chart units
 * @property {boolean} [roomy] whether a view of it all needs margins for the outermost names
 * @property {number[]} namedFrom by tier, the pixels to a unit at which names appear
 * @property {(scale: number) => number} dotSize a factor on the size of marks
 * @property {(frame: Frame) => void} ground clears the screen, and draws what lies under the places
 * @property {(frame: Frame) => void} [rulers] claims its room before any name does
 * @property {(frame: Frame) => void} [warnings] marks on squares and lanes
 * @property {(frame: Frame) => void} [captions] names of areas and lanes
 * @property {(frame: Frame) => void} [finish] drawn last, in the room that is left
 * @property {(point: Point, scale: number) => object | null} spotAt the options that add a place there
 * @property {(point: Point) => string | undefined} [squareAt] the name of the square there
 * @property {(legs: any[]) => Leg[]} [layLegs] from the legs as the game describes them
 * @property {KeyEntry[]} key
 */

/** @typedef {{text: string, line?: Stroke, mark?: Shape | "secret" | "hazard" | "ship"}} KeyEntry */

/**
 * @typedef {object} Stroke
 * @property {import("./theme.js").Tone} tone
 * @property {number} width
 * @property {number} [alpha]
 * @property {number[]} [dash]
 */

/** @typedef {{path?: string[], caption?: string}} Leg */
/** @typedef {{number: number, chosen: boolean, legs: Leg[]}} Course */
/**
 * @typedef {object} Hazard
 * @property {string} name
 * @property {string} on
 * @property {string} target
 * @property {string} [state] "expected" until it begins
 * @property {string} [when] its dates, in words
 * @property {string[]} [places] the ids of the places that it covers
 * @property {string[]} [squares]
 */

/** @typedef {Record<string, any>} Ranges distances that a game's script draws around a place */

export {};
