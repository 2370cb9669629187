/** How a page supplies a catalogue of its own: as a file, or written in the page. */
export const SITE_CATALOGUES = "link[rel=schedscope-catalogue], script[data-schedscope-catalogue]";
