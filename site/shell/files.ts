const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

/** A file as its bytes, since Python is better at telling how it was encoded. */
export async function hexOf(file: File): Promise<string> {
  return Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => HEX[byte]).join("");
}
