// The script of every page on a host.
import { keepOffline } from "./offline.ts";
import { openPage } from "./open-page.ts";

void openPage().then(keepOffline);
