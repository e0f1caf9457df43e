/* Dear ImGui's widgets and drawing. */
#include <cmath>
#include <cstring>
#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>
#include <string>

#include "editor/panels/ui.h"

namespace {

constexpr ImU32 outline = IM_COL32(10, 12, 16, 200);

ImU32 color_of(ui_tone tone)
{
    const ImU32 colors[] = {ImGui::GetColorU32(ImGuiCol_Text),
                            ImGui::GetColorU32(ImGuiCol_TextDisabled), IM_COL32(255, 200, 97, 255),
                            IM_COL32(126, 217, 141, 255), IM_COL32(255, 128, 112, 255)};
    return colors[tone];
}

ImU32 color_of(uint32_t rgba)
{
    return IM_COL32(rgba >> 24, rgba >> 16 & 0xFF, rgba >> 8 & 0xFF, rgba & 0xFF);
}

/* In a label, ImGui would hide all from a ## on. So an unseen byte goes between each two. */
std::string as_label(const char *text)
{
    std::string label;
    for (; *text; text++) {
        label += *text;
        label += text[0] == '#' && text[1] == '#' ? "\r" : "";
    }
    return label;
}

/* Not in a window's first frame, or the key that opened it would also close it. */
bool is_pressed(ImGuiKey key)
{
    return !ImGui::IsWindowAppearing() && ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
}

/* What is being typed. It reaches the caller only once it is whole. */
template <typename Value>
struct draft {
    ImGuiID owner = 0;
    Value value{};
};

} // namespace

bool ui_begin_choice(const char *text)
{
    return ImGui::BeginCombo("##choice", as_label(text).c_str());
}

void ui_end_choice(void) { ImGui::EndCombo(); }

void ui_same_line(float x)
{
    ImGui::SameLine(x > 0 ? x + ImGui::GetCurrentWindow()->WindowPadding.x : 0);
}
float ui_room(void) { return ImGui::GetContentRegionAvail().x; }
void ui_next_width(float width) { ImGui::SetNextItemWidth(width); }
void ui_separator(void) { ImGui::Separator(); }
void ui_begin_disabled(bool is_disabled) { ImGui::BeginDisabled(is_disabled); }
void ui_end_disabled(void) { ImGui::EndDisabled(); }

void ui_tooltip(const char *text)
{
    constexpr double patience = 0.4; /* seconds for which the pointer must rest */
    static double moved_at = 0;
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) {
        return;
    }
    const ImGuiIO &io = ImGui::GetIO();
    if (io.MouseDelta.x != 0 || io.MouseDelta.y != 0 || ImGui::IsAnyItemActive()) {
        moved_at = ImGui::GetTime();
    }
    if (ImGui::GetTime() - moved_at > patience) {
        ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1); /* also for a widget that is disabled */
        ImGui::BeginTooltip();
        ui_wrapped(UI_PLAIN, text, 340);
        ImGui::EndTooltip();
        ImGui::PopStyleVar();
    }
}

void ui_text(ui_tone tone, const char *text)
{
    ImGui::PushStyleColor(ImGuiCol_Text, color_of(tone));
    ImGui::TextUnformatted(text);
    ImGui::PopStyleColor();
}

void ui_label(ui_tone tone, const char *text)
{
    ImGui::AlignTextToFramePadding();
    ui_text(tone, text);
}

void ui_wrapped(ui_tone tone, const char *text, float width)
{
    ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + width : 0);
    ui_text(tone, text);
    ImGui::PopTextWrapPos();
}

void ui_keys(const char *text)
{
    for (bool is_key = false; *text;) {
        size_t length = std::strcspn(text, "{}\n");
        ui_text(is_key ? UI_ACCENT : UI_PLAIN, std::string(text, length).c_str());
        char stop = text[length];
        text += length + (stop != '\0');
        is_key = stop == '{';
        if (stop != '\n' && *text) {
            ImGui::SameLine(0, 0);
        }
    }
}

bool ui_button(const char *label, float width, bool is_lit)
{
    if (is_lit) {
        ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32(150, 108, 32, 255));
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, IM_COL32(178, 130, 42, 255));
    }
    bool pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor(is_lit ? 2 : 0);
    return pressed;
}

bool ui_menu_item(const char *text, const char *aside, bool is_ticked, bool is_enabled)
{
    return ImGui::MenuItem(as_label(text).c_str(), aside, is_ticked, is_enabled);
}

bool ui_row(const char *text, bool is_selected)
{
    ImGui::PushStyleColor(ImGuiCol_Text, color_of(is_selected ? UI_ACCENT : UI_PLAIN));
    bool pressed = ImGui::Selectable(as_label(text).c_str(), is_selected);
    ImGui::PopStyleColor();
    return pressed;
}

bool ui_was_double_clicked(void)
{
    return ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
}

bool ui_checkbox(bool *value) { return ImGui::Checkbox("##flag", value); }

bool ui_color(float rgb[3])
{
    return ImGui::ColorEdit3("##color", rgb,
                             ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoOptions);
}

bool ui_number(double *value, double step, double low, double high, bool is_whole, const char *unit)
{
    static draft<double> typed;
    ImGuiID id = ImGui::GetID("##number");
    double shown = typed.owner == id ? typed.value : *value;
    std::string format = is_whole ? "%.0f" : "%.6g";
    format += *unit && !std::strchr(unit, '%') ? std::string(" ") + unit : "";
    bool changed =
        ImGui::DragScalar("##number", ImGuiDataType_Double, &shown, static_cast<float>(step), &low,
                          &high, format.c_str(), is_whole ? 0 : ImGuiSliderFlags_NoRoundToFormat);
    if (ImGui::TempInputIsActive(id)) {
        typed = {id, shown};
        return false;
    }
    if (typed.owner == id) {
        typed.owner = 0;
    } else if (changed) {
        double grain = std::pow(10.0, std::floor(std::log10(step)));
        shown = std::round(shown / grain) * grain;
    }
    changed = shown != *value;
    *value = shown;
    return changed;
}

const char *ui_field(const char *text)
{
    static draft<std::string> typed;
    ImGuiID id = ImGui::GetID("##field");
    std::string shown = typed.owner == id ? typed.value : text;
    ImGui::InputText("##field", &shown);
    if (ImGui::IsItemActive() || typed.owner == id) {
        typed = {ImGui::IsItemActive() ? id : 0, shown};
        return typed.owner == 0 && shown != text ? typed.value.c_str() : nullptr;
    }
    return nullptr;
}

bool ui_prompt(char *buffer, uint32_t capacity)
{
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    return ImGui::InputText("##prompt", buffer, capacity, ImGuiInputTextFlags_EnterReturnsTrue);
}

bool ui_escape_pressed(void) { return is_pressed(ImGuiKey_Escape); }
bool ui_enter_pressed(void) { return is_pressed(ImGuiKey_Enter); }

void ui_plot(const float *samples, uint32_t count, uint32_t first, float top)
{
    ImGui::PushID(samples);
    ImGui::PlotLines("##plot", samples, static_cast<int>(count), static_cast<int>(first), nullptr,
                     0, top, {ui_room(), ImGui::GetFrameHeight()});
    ImGui::PopID();
}

void ui_progress(float share, const char *caption) { ImGui::ProgressBar(share, {-1, 0}, caption); }

void ui_draw_dot(float x, float y, float radius, uint32_t color, bool is_filled)
{
    ImDrawList *canvas = ImGui::GetBackgroundDrawList();
    if (is_filled) {
        canvas->AddCircleFilled({x, y}, radius + 1.5f, outline, 20);
        canvas->AddCircleFilled({x, y}, radius, color_of(color), 20);
    } else {
        canvas->AddCircle({x, y}, radius, outline, 20, 4);
        canvas->AddCircle({x, y}, radius, color_of(color), 20, 2);
    }
}

void ui_draw_line(float x, float y, float to_x, float to_y, uint32_t color, bool has_head)
{
    ImDrawList *canvas = ImGui::GetBackgroundDrawList();
    canvas->AddLine({x, y}, {to_x, to_y}, outline, 4.5f);
    canvas->AddLine({x, y}, {to_x, to_y}, color_of(color), 2.5f);
    float length = std::hypot(to_x - x, to_y - y);
    if (has_head && length > 12) {
        float along_x = (to_x - x) / length * 5;
        float along_y = (to_y - y) / length * 5;
        const ImVec2 corners[] = {{to_x + 1.5f * along_x, to_y + 1.5f * along_y},
                                  {to_x - along_x - along_y, to_y - along_y + along_x},
                                  {to_x - along_x + along_y, to_y - along_y - along_x}};
        canvas->AddTriangle(corners[0], corners[1], corners[2], outline, 2);
        canvas->AddTriangleFilled(corners[0], corners[1], corners[2], color_of(color));
    }
}

void ui_draw_text(float x, float y, uint32_t color, const char *text)
{
    ImDrawList *canvas = ImGui::GetBackgroundDrawList();
    ImVec2 size = ImGui::CalcTextSize(text);
    x = std::floor(x);
    y = std::floor(y - size.y / 2);
    canvas->AddRectFilled({x - 4, y - 2}, {x + size.x + 4, y + size.y + 2}, outline, 4);
    canvas->AddText({x, y}, color_of(color), text);
}
