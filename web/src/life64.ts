// The one script that a page needs.

import { Player } from "./player";

customElements.define("life64-player", Player);
