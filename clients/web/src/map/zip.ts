const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

const VERSION = 20;
const NAMES_IN_UTF8 = 0x800;
const FIRST_OF_1980 = 0x21;

function crcOf(bytes: Uint8Array): number {
  return ~bytes.reduce((crc, byte) => (crc >>> 8) ^ (CRC_TABLE[(crc ^ byte) & 0xff] ?? 0), ~0);
}

/** Every field of the format is one or two words of 16 bits, the low byte first. */
function words(...values: number[]): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(values.flatMap((value) => [value & 0xff, (value >>> 8) & 0xff]));
}

const long = (value: number): number[] => [value & 0xffff, value >>> 16];

/** A ZIP archive of texts by their names, which are stored as they are. */
export function zip(files: Iterable<[string, string]>): Blob {
  const bodies: BlobPart[] = [];
  const directory: Blob[] = [];
  let offset = 0;
  for (const file of files) {
    const [name, data] = [new TextEncoder().encode(file[0]), new TextEncoder().encode(file[1])];
    const sizes = [crcOf(data), data.length, data.length].flatMap(long);
    const facts = [VERSION, NAMES_IN_UTF8, 0, 0, FIRST_OF_1980, ...sizes, name.length, 0];
    const body = new Blob([words(...long(0x04034b50), ...facts), name, data]);
    const entry = words(...long(0x02014b50), VERSION, ...facts, 0, 0, 0, 0, 0, ...long(offset));
    directory.push(new Blob([entry, name]));
    bodies.push(body);
    offset += body.size;
  }
  const [listing, count] = [new Blob(directory), directory.length];
  const end = words(
    ...long(0x06054b50),
    0,
    0,
    count,
    count,
    ...long(listing.size),
    ...long(offset),
    0,
  );
  return new Blob([...bodies, listing, end]);
}
