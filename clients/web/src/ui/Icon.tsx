import type { JSX } from "preact";

/** Strokes on a grid of 20 by 20. */
const STROKES = {
  inspect: "M5 3l11 6.5-5 1.5-2 5z",
  play: "M10 3a7 7 0 100 14 7 7 0 000-14zM10 8a2 2 0 100 4 2 2 0 000-4z",
  paint: "M3 4h14v12H3zM3 8h14M3 12h14M10 4v4M7 8v4M13 8v4M10 12v4",
  spawn: "M8.5 6a5.5 5.5 0 105.5 5.5M15 2.5v6M12 5.5h6",
  path: "M4.5 14a1.75 1.75 0 100 3.5 1.75 1.75 0 000-3.5zM15.5 2.5a1.75 1.75 0 100 3.5 1.75 1.75 0 000-3.5zM4.5 14v-4h11V6",
  link: "M5 12.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5zM15 2.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5zM8 12l1-1M11 9l1-1",
  order: "M5 17.5v-15M5 3.5h10.5l-2.5 3.5 2.5 3.5H5",
  undo: "M7.5 4.5L4 8l3.5 3.5M4 8h8a4 4 0 010 8H9",
  redo: "M12.5 4.5L16 8l-3.5 3.5M16 8H8a4 4 0 000 8h3",
  follow: "M10 5.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM10 2.5v3M10 14.5v3M2.5 10h3M14.5 10h3M10 10h0",
  download: "M10 4v9M6.5 9.5L10 13l3.5-3.5M4 13v3h12v-3",
  run: "M6.5 4.5v11l9-5.5z",
  pause: "M7 5v10M13 5v10",
  forward: "M5 5v10l7-5zM15 5v10",
  back: "M15 5v10l-7-5zM5 5v10",
  replay: "M4 10a6 6 0 102-4.5L4 7.5M4 4v3.5h3.5M9 8v4l3-2z",
  plus: "M10 5v10M5 10h10",
  minus: "M5 10h10",
  fit: "M4 8V4h4M12 4h4v4M16 12v4h-4M8 16H4v-4",
  close: "M6 6l8 8M14 6l-8 8",
  down: "M6 8l4 4 4-4",
  up: "M6 12l4-4 4 4",
  keys: "M2.5 5.5h15v9h-15zM6 8.5h0M10 8.5h0M14 8.5h0M7 11.5h6",
  bin: "M4 6h12M8 6V4h4v2M5.5 6l1 10h7l1-10",
  upload: "M10 13V4M6.5 7.5L10 4l3.5 3.5M4 13v3h12v-3",
  square: "M3 3h14v14H3zM10 3v14M3 10h14",
  diamond: "M10 5l9 5-9 5-9-5zM5.5 7.5l9 5M14.5 7.5l-9 5",
  hex: "M10 2l7 4v8l-7 4-7-4V6z",
};

export type IconName = keyof typeof STROKES;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden>
      <path d={STROKES[name]} />
    </svg>
  );
}
