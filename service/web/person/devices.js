// Where a person is logged in, and the way onto one more device.

import { client, nullIf } from "../api/client.js";
import { dateAndTime } from "../language/formats.js";
import { t } from "../language/language.js";
import { fill, h } from "../ui/dom.js";
import { button, textToShare } from "../ui/forms.js";
import { action } from "../ui/notices.js";
import { newCode } from "./handover.js";

/** @param {AbortSignal} signal */
export async function devicesSection(signal) {
  const [list, offer] = [h("ul.list"), h("div.stack")];

  const end = action(async (/** @type {string} */ id) => {
    await client
      .request("DELETE /v1/logins/{login_id}", { path: { login_id: id }, signal })
      .catch(nullIf(404));
    await drawList();
  });

  async function drawList() {
    const { items } = await client.request("GET /v1/me/logins", { signal });
    const rows = items.map(({ id, current, created_at: since }) =>
      h(
        "li",
        h(
          "span.grow",
          t(current ? "devices.this" : "devices.other"),
          h("small.line", t("devices.since", { date: dateAndTime(since) })),
        ),
        !current && button(t("devices.end"), () => end(id), "faint"),
      ),
    );
    fill(list, rows);
  }

  const makeCode = action(async () => {
    const { code, link } = await newCode();
    const share = textToShare(t("devices.link"), link);
    fill(
      offer,
      share.element,
      textToShare(t("devices.code"), code).element,
      h("p.aside", t("devices.warning")),
    );
    share.input.focus();
    await drawList();
  });

  fill(offer, h("div.actions", button(t("devices.add"), makeCode)));
  await drawList();
  return [h("h2", t("devices.title")), list, offer];
}
