// The parts that a page carries in `script` elements, gzipped and in Base64.

const parsed = new Promise((resolve) => {
  if (document.readyState !== "loading") resolve(undefined);
  document.addEventListener("DOMContentLoaded", resolve);
});

/** A part's element. On a slow line, the first parts are used while the later still arrive. */
export async function part(id: string): Promise<HTMLElement> {
  if (!document.getElementById(id)?.nextElementSibling) await parsed;
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page is cut short: it lacks ${id}`);
  return element;
}

export function unpack(text: string): Promise<Blob> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).blob();
}

export async function unpackPart(id: string): Promise<Blob> {
  return unpack((await part(id)).textContent);
}

export async function unpackFiles(
  entries: [path: string, text: string][],
): Promise<Map<string, Blob>> {
  return new Map(
    await Promise.all(entries.map(async ([path, text]) => [path, await unpack(text)] as const)),
  );
}
