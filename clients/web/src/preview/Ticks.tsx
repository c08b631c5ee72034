import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { count, Section } from "../ui/controls.js";
import type { Picture } from "./pictures.js";
import type { Preview } from "./preview.js";
import type { Survey } from "./survey.js";

const MOST_TILES = 500;
const SWATCH_PIXELS = 64;

interface TickProps {
  label: string;
  note?: string;
  isTicked: boolean;
  onToggle: () => void;
}

export function Tick({ label, note, isTicked, onToggle }: TickProps): JSX.Element {
  return (
    <label class="tick">
      <input type="checkbox" checked={isTicked} onChange={onToggle} />
      <span>{label}</span> <small>{note}</small>
    </label>
  );
}

function Swatch({ picture }: { picture: Picture }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    const { image, x, y, width, height } = picture;
    const scale = SWATCH_PIXELS / Math.max(width, height);
    const [wide, high] = [width * scale, height * scale];
    context.reset();
    context.imageSmoothingEnabled = scale < 1;
    context.drawImage(
      image,
      x,
      y,
      width,
      height,
      (SWATCH_PIXELS - wide) / 2,
      (SWATCH_PIXELS - high) / 2,
      wide,
      high,
    );
  }, [picture]);
  return <canvas ref={canvas} width={SWATCH_PIXELS} height={SWATCH_PIXELS} />;
}

function Tiles({ preview, tiles }: { preview: Preview; tiles: Survey["tiles"] }): JSX.Element {
  const ticked = preview.tickedTiles.value;
  const shown = [...tiles].filter(([tile], index) => index < MOST_TILES || ticked.has(tile));
  return (
    <Section title="Tiles">
      <p class="quiet">Click them here, or on the map.</p>
      <div class="tiles">
        {shown.map(([tile, picture]) => (
          <button
            key={tile}
            aria-label={`Tile ${tile}`}
            title={`Tile ${tile}`}
            aria-pressed={ticked.has(tile)}
            onClick={() => preview.toggleTile(tile)}
          >
            {picture ? <Swatch picture={picture} /> : tile}
          </button>
        ))}
      </div>
      {shown.length < tiles.size && (
        <p class="quiet">The other {count(tiles.size - shown.length)} can be clicked on the map.</p>
      )}
    </Section>
  );
}

/** Everything in a map that can be said to block. */
export function Ticks({ preview, survey }: { preview: Preview; survey: Survey }): JSX.Element {
  const groups = Object.entries(survey.groups).filter(([, choices]) => choices.length > 0);
  const tick = (term: string): Pick<TickProps, "isTicked" | "onToggle"> => ({
    isTicked: preview.ticked.value.has(term),
    onToggle: () => preview.toggle(term),
  });
  return (
    <>
      {(groups.length > 0 || survey.tiles.size > 0) && (
        <Section title="Tick what blocks">
          <Tick label="Whatever Prowl finds by itself" {...tick("auto")} />
        </Section>
      )}
      {groups.map(([title, choices]) => (
        <Section key={title} title={title}>
          {choices.map(({ term, label, note }) => (
            <Tick key={term} label={label} note={note} {...tick(term)} />
          ))}
        </Section>
      ))}
      {survey.tiles.size > 0 && <Tiles preview={preview} tiles={survey.tiles} />}
      <Section title="More terms">
        <textarea
          aria-label="More collision terms"
          placeholder="Any collision terms, one on each line"
          rows={2}
          defaultValue={preview.typed.peek()}
          spellcheck={false}
          onChange={({ currentTarget }) => (preview.typed.value = currentTarget.value)}
        />
      </Section>
    </>
  );
}
