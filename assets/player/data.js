// Reads what w2v_ui/player/component.py writes: JSON in which arrays are raw bytes.

const ARRAYS = {
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};

export function decode(bytes) {
  return JSON.parse(new TextDecoder().decode(bytes), (_, value) => {
    if (!value?.dtype) return value;
    const text = atob(value.bytes);
    const raw = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) raw[i] = text.charCodeAt(i);
    return new ARRAYS[value.dtype](raw.buffer);
  });
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const between = (a, b, share) => a + (b - a) * share;

/** The value of a series at a position that may lie between two of its entries. */
export function valueAt(series, position) {
  const before = Math.min(Math.floor(position), series.length - 1);
  const share = position - before;
  return share
    ? between(series[before], series[before + 1] ?? series[before], share)
    : series[before];
}

/** Two decimals, a real minus sign, and no "−0.00". */
export function decimal(value) {
  if (!Number.isFinite(value)) return "–";
  return (Math.abs(value) < 0.005 ? 0 : value).toFixed(2).replace("-", "−");
}

export const percent = (share) => `${Number((100 * share).toPrecision(share < 0.01 ? 1 : 2))}%`;
