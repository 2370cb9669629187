/** Strokes on a square of 16. */
export const ICON_PATHS = {
  check: "M3.5 8.5l3 3 6-7",
  cross: "M4.5 4.5l7 7M11.5 4.5l-7 7",
  dash: "M5 8h6",
  plus: "M8 3.5v9M3.5 8h9",
  more: "M3 8h.6M7.7 8h.6M12.4 8h.6",
  play: "M5 3v10l8-5z",
  pause: "M4.5 3.5h2v9h-2zM9.5 3.5h2v9h-2z",
  back: "M10 3.5L5.5 8l4.5 4.5",
  forward: "M6 3.5L10.5 8 6 12.5",
  start: "M4 3.5v9M12 3.5L7.5 8l4.5 4.5",
  end: "M12 3.5v9M4 3.5L8.5 8 4 12.5",
  timer: "M8 14a5.3 5.3 0 100-10.6A5.3 5.3 0 008 14zM8 6v3l1.8 1M6.5 1.3h3",
  undo: "M5.5 3L2.5 6l3 3M2.5 6h7a3.5 3.5 0 010 7H7",
  redo: "M10.5 3l3 3-3 3M13.5 6h-7a3.5 3.5 0 000 7H9",
  theme: "M13.5 9.5A5.8 5.8 0 016.5 2.5a5.8 5.8 0 107 7z",
  down: "M4 6.5l4 4 4-4",
  present: "M2 3h12v8H2zM8 11v3M5.5 14h5",
  warning: "M8 2.5L14.5 13.5h-13zM8 6.5v3.2M8 11.7v.1",
  event: "M8 2.5L13.5 8 8 13.5 2.5 8z",
  lock: "M4 7.5h8v6H4zM5.5 7.5V5a2.5 2.5 0 015 0v2.5",
  arrow: "M2.5 8h11M10 4.5L13.5 8 10 11.5",
  shield: "M8 2l5 2v4c0 3-2.2 5-5 6-2.8-1-5-3-5-6V4z",
  ban: "M8 14A6 6 0 108 2a6 6 0 000 12zM3.8 3.8l8.4 8.4",
};

export type IconName = keyof typeof ICON_PATHS;
