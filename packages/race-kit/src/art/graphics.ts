/** The most pixels to draw without a graphics card, where each one costs. */
const SOFTWARE_PIXELS = 960 * 540;

export type Graphics = 'hardware' | 'software' | 'none';

/** What draws WebGL 2 in this browser. */
export function detectGraphics(): Graphics {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) return 'none';
  const name = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return /swiftshader|llvmpipe|software|basic render/i.test(name) ? 'software' : 'hardware';
}

/** How many pixels to draw for each CSS pixel of a view. */
export function pixelRatio(graphics: Graphics, width: number, height: number): number {
  const affordable = graphics === 'hardware' ? 2 : Math.min(1, Math.sqrt(SOFTWARE_PIXELS / (width * height)));
  return Math.min(devicePixelRatio, affordable);
}
