// The script of the pages that are rendered from `docs/`.
import { restoreColorScheme } from "./color-scheme.ts";

restoreColorScheme();
