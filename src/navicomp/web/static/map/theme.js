// The page's colours and font, which a canvas cannot inherit.

const DEFAULTS = {
  bg: "#060a13",
  ink: "#e6eef8",
  dim: "#93a5bd",
  accent: "#ffb648",
  cool: "#5fd4ee",
  danger: "#ff7a70",
  font: "system-ui, sans-serif",
};

/** @typedef {typeof DEFAULTS} Theme */
/** @typedef {Exclude<keyof Theme, "font">} Tone */

/** @param {Element} element @returns {Theme} */
export function readTheme(element) {
  const style = getComputedStyle(element);
  const theme = { ...DEFAULTS };
  for (const name of /** @type {(keyof Theme)[]} */ (Object.keys(theme))) {
    theme[name] = style.getPropertyValue(`--${name}`).trim() || theme[name];
  }
  return theme;
}
