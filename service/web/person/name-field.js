import { t } from "../language/language.js";
import { h } from "../ui/dom.js";
import { field } from "../ui/forms.js";
import { lastName } from "./login.js";

export function nameField() {
  const attributes = {
    value: lastName(),
    maxlength: 64,
    placeholder: t("person.guest"),
    autocomplete: "nickname",
  };
  const input = h("input", attributes);
  return {
    input,
    element: field(t("person.name"), input),
    read: () => input.value.trim() || input.placeholder,
  };
}
