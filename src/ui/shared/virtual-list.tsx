import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';

/** Browsers cannot lay out an element as tall as a million rows, so past this height scrolling is scaled. */
const TALLEST_PX = 8_000_000;

interface Props {
  label: string;
  count: number;
  rowPx: number;
  /** How many rows are in view at most. */
  rows: number;
  /** The row that the keyboard is on. */
  active: number | undefined;
  multiple?: boolean;
  isSelected: (index: number) => boolean;
  renderRow: (index: number) => ComponentChildren;
  /** The keyboard moved to a row. */
  onMove: (index: number, shift: boolean) => void;
  /** A row was clicked, or Space was pressed on it. */
  onChoose: (index: number, shift: boolean) => void;
  onWindow?: (first: number) => void;
}

/** A list box that holds only the rows in view. */
export function VirtualList(props: Props): JSX.Element {
  const { count, rowPx, rows, active, onWindow } = props;
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const [scrolledPx, setScrolledPx] = useState(0);

  const viewPx = Math.min(count, rows) * rowPx;
  const heightPx = Math.min(count * rowPx, TALLEST_PX);
  const scale = heightPx > viewPx ? (count * rowPx - viewPx) / (heightPx - viewPx) : 1;
  const topPx = Math.min(scrolledPx, heightPx - viewPx) * scale;
  const first = Math.floor(topPx / rowPx);
  const shown = Array.from({ length: Math.min(rows + 1, count - first) }, (_, nth) => first + nth);
  useLayoutEffect(() => onWindow?.(first), [first, onWindow]);

  function onKeyDown(event: KeyboardEvent): void {
    const from = active ?? first - 1;
    const moves: Record<string, number | undefined> = {
      ArrowDown: from + 1,
      ArrowUp: from - 1,
      PageDown: from + rows,
      PageUp: from - rows,
      Home: 0,
      End: count,
    };
    const move = moves[event.key];
    if (event.key === ' ' && active !== undefined) props.onChoose(active, event.shiftKey);
    else if (move === undefined) return;
    else {
      const to = Math.max(0, Math.min(count - 1, move));
      props.onMove(to, event.shiftKey);
      const inViewPx = Math.min(Math.max(topPx, (to + 1) * rowPx - viewPx), to * rowPx);
      box.current?.scrollTo({ top: inViewPx / scale });
    }
    event.preventDefault();
  }

  return (
    <div
      ref={box}
      class="virtual"
      role="listbox"
      tabIndex={0}
      aria-label={props.label}
      aria-multiselectable={props.multiple}
      aria-activedescendant={active !== undefined && shown.includes(active) ? `${id}-${active}` : undefined}
      style={{ height: `${viewPx}px` }}
      onScroll={({ currentTarget }) => setScrolledPx(currentTarget.scrollTop)}
      onKeyDown={onKeyDown}
    >
      <div role="presentation" style={{ height: `${heightPx}px` }}>
        {shown.map((index) => (
          <div
            key={index}
            id={`${id}-${index}`}
            class={index === active ? 'row active' : 'row'}
            role="option"
            aria-selected={props.isSelected(index)}
            aria-setsize={count}
            aria-posinset={index + 1}
            style={{ height: `${rowPx}px`, top: `${topPx / scale + index * rowPx - topPx}px` }}
            onClick={({ shiftKey }) => props.onChoose(index, shiftKey)}
          >
            {props.renderRow(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
