// Plays a whole game at the card table in Firefox, over WebDriver BiDi, and prints what the page showed.
//   node firefox.js PROGRAM ORIGIN

import puppeteer from "puppeteer-core";

const [executablePath, origin] = process.argv.slice(2);
// Puppeteer's profile already turns off updates, telemetry and the like.
const STAY_OFFLINE = {
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "dom.push.connection.enabled": false,
  "browser.region.network.url": "",
  "services.settings.server": "data:,#remote-settings-dummy/v1",
};
const CARD = '.turn:not([aria-busy]) .in-hand[aria-disabled="false"]';

const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath,
  extraPrefsFirefox: { ...STAY_OFFLINE, "ui.prefersReducedMotion": 1, "intl.accept_languages": "it-IT, it" },
  defaultViewport: { width: 1280, height: 800 },
  timeout: 90_000,
});
try {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (line) => line.type() === "error" && errors.push(line.text()));
  const textOf = async (selector) =>
    (await page.waitForSelector(selector)).evaluate((each) => each.textContent);

  await page.goto(origin);
  await (await page.waitForSelector('[value="ninety_eight"]')).click();
  await page.select('[name="pace"]', "0");
  await page.type('[autocomplete="nickname"]', "Ada\n");

  let played = 0;
  while (
    await (await page.waitForSelector(`${CARD}, .ending h2`)).evaluate((each) => each.matches("button"))
  ) {
    const lines = await page.$$eval(".log p", (all) => all.length);
    await page.waitForSelector(".shield", { hidden: true });
    await page.click(CARD);
    await page.waitForFunction((before) => document.querySelectorAll(".log p").length > before, {}, lines);
    played++;
  }
  const [address, result] = [await page.evaluate(() => location.href), await textOf(".ending h2")];

  await page.waitForSelector(".shield", { hidden: true });
  await page.click('.ending a[href*="replay"]');
  await page.waitForSelector(".transport");
  await page.keyboard.press("End");
  console.log(JSON.stringify({ address, played, result, replayed: await textOf(".log"), errors }));
} finally {
  await browser.close();
}
