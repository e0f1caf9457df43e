/* Starting Dear ImGui, its look, its frames and its containers. */
#include <SDL.h>
#include <algorithm>
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <imgui.h>
#include <iterator>

#include "editor/panels/ui.h"

namespace {

constexpr float text_size = 15;

constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoCollapse |
                                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav;

/* With none of these, ImGui's own small font serves. */
void load_font(float density)
{
    static const char *const paths[] = {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
                                        "/usr/share/fonts/TTF/DejaVuSans.ttf",
                                        "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf"};
    /* Latin, Greek and Cyrillic, and common punctuation. */
    static const ImWchar letters[] = {0x20, 0x17F, 0x370, 0x45F, 0x2010, 0x2026, 0};
    ImGuiIO &io = ImGui::GetIO();
    for (const char *path : paths) {
        if (SDL_RWops *file = SDL_RWFromFile(path, "rb")) {
            SDL_RWclose(file);
            io.Fonts->AddFontFromFileTTF(path, text_size * density, nullptr, letters);
            io.FontGlobalScale = 1 / density;
            return;
        }
    }
}

void set_style()
{
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowBorderSize = 0;
    style.WindowPadding = {10, 8};
    style.FramePadding = {6, 4};
    style.ItemSpacing = {6, 5};
    style.FrameRounding = style.PopupRounding = style.GrabRounding = 4;
    style.ScrollbarSize = 11;
    style.DisabledAlpha = 0.4f;
    const auto paint = [&style](ImColor color, std::initializer_list<ImGuiCol> parts) {
        for (ImGuiCol part : parts) {
            style.Colors[part] = color;
        }
    };
    paint({228, 231, 236}, {ImGuiCol_Text});
    paint({145, 153, 166}, {ImGuiCol_TextDisabled});
    paint({24, 27, 34}, {ImGuiCol_WindowBg});
    paint({32, 36, 45}, {ImGuiCol_PopupBg, ImGuiCol_MenuBarBg});
    paint({0, 0, 0, 0}, {ImGuiCol_ScrollbarBg});
    paint({42, 47, 59}, {ImGuiCol_FrameBg, ImGuiCol_Header});
    paint({54, 61, 77}, {ImGuiCol_Button, ImGuiCol_Border, ImGuiCol_Separator,
                         ImGuiCol_FrameBgHovered, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint({72, 82, 104}, {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_FrameBgActive});
    paint({92, 104, 130}, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive});
    paint({255, 200, 97}, {ImGuiCol_CheckMark, ImGuiCol_PlotLines});
    paint({150, 108, 32}, {ImGuiCol_PlotHistogram});
    paint({0, 0, 0, 110}, {ImGuiCol_ModalWindowDimBg});
}

} // namespace

bool ui_open(SDL_Window *window, void *context)
{
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    int width = 1;
    int pixels = 1;
    SDL_GetWindowSize(window, &width, nullptr);
    SDL_GL_GetDrawableSize(window, &pixels, nullptr);
    load_font(std::clamp(static_cast<float>(pixels) / static_cast<float>(width), 1.0f, 3.0f));
    set_style();
    if (!ImGui_ImplOpenGL3_Init("#version 330 core")) {
        ImGui::DestroyContext();
        return false;
    }
    return ImGui_ImplSDL2_InitForOpenGL(window, context);
}

void ui_close(void)
{
    if (ImGui::GetCurrentContext()) {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplSDL2_Shutdown();
        ImGui::DestroyContext();
    }
}

void ui_take_event(const SDL_Event *event) { ImGui_ImplSDL2_ProcessEvent(event); }

void ui_begin_frame(const ui_hands *hands)
{
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGuiIO &io = ImGui::GetIO();
    io.MousePos = hands->has_pointer ? ImVec2(hands->x, hands->y) : ImVec2(-FLT_MAX, -FLT_MAX);
    std::fill(std::begin(io.MouseDown), std::end(io.MouseDown), false);
    io.MouseDown[0] = hands->has_pointer && hands->button_held;
    io.KeyShift = hands->shift_held;
    io.KeyCtrl = hands->control_held;
    ImGui::NewFrame();
    /* With text input on, an input method may swallow the keys that steer. */
    if (io.WantTextInput != static_cast<bool>(SDL_IsTextInputActive())) {
        io.WantTextInput ? SDL_StartTextInput() : SDL_StopTextInput();
    }
}

void ui_draw(void)
{
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

ui_box ui_screen(void)
{
    return {0, 0, ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
}

bool ui_wants_pointer(void) { return ImGui::GetIO().WantCaptureMouse; }
bool ui_wants_keys(void) { return ImGui::GetIO().WantCaptureKeyboard; }
bool ui_is_busy(void) { return ImGui::IsAnyItemActive(); }

float ui_begin_bar(void)
{
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {9, 7});
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({ui_screen().width, ImGui::GetFrameHeight()});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {0, 0});
    ImGui::Begin("bar", nullptr, fixed | ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleVar();
    ImGui::BeginMenuBar();
    return ImGui::GetFrameHeight();
}

void ui_end_bar(void)
{
    ImGui::EndMenuBar();
    ImGui::End();
    ImGui::PopStyleVar();
}

void ui_begin_panel(const char *label, ui_box box)
{
    ImGui::SetNextWindowPos({box.x, box.y});
    ImGui::SetNextWindowSize({box.width, box.height});
    ImGui::Begin(label, nullptr, fixed | ImGuiWindowFlags_NoBringToFrontOnFocus);
}

void ui_begin_float(const char *label, float x, float y, float pivot_x, float pivot_y,
                    bool takes_pointer)
{
    ImGui::SetNextWindowPos({x, y}, ImGuiCond_Always, {pivot_x, pivot_y});
    ImGui::SetNextWindowBgAlpha(0.82f);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 6);
    ImGui::Begin(label, nullptr,
                 fixed | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoScrollbar |
                     (takes_pointer ? 0 : ImGuiWindowFlags_NoInputs));
    ImGui::PopStyleVar();
}

void ui_end_panel(void) { ImGui::End(); }

void ui_begin_list(const char *label) { ImGui::BeginChild(label); }

void ui_end_list(bool follows)
{
    if (follows && ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) {
        ImGui::SetScrollHereY(1);
    }
    ImGui::EndChild();
}

bool ui_begin_menu(const char *label) { return ImGui::BeginMenu(label); }
void ui_end_menu(void) { ImGui::EndMenu(); }

bool ui_begin_dropdown(const char *label, float width)
{
    if (ImGui::Button(label, {width, 0})) {
        ImGui::OpenPopup(label);
    }
    bool on_right = ImGui::GetItemRectMin().x > ui_screen().width / 2;
    ImGui::SetNextWindowPos({on_right ? ImGui::GetItemRectMax().x : ImGui::GetItemRectMin().x,
                             ImGui::GetItemRectMax().y + 2},
                            ImGuiCond_Always, {on_right ? 1.0f : 0.0f, 0});
    ImGui::SetNextWindowSizeConstraints({width, 0},
                                        {FLT_MAX, ui_screen().height - ImGui::GetItemRectMax().y});
    if (!ImGui::BeginPopup(label, ImGuiWindowFlags_NoMove)) {
        return false;
    }
    ImGui::CaptureKeyboardFromApp();
    return true;
}

bool ui_begin_dialog(const char *title)
{
    if (!ImGui::IsPopupOpen(title)) {
        ImGui::OpenPopup(title);
    }
    ImGui::SetNextWindowPos({ui_screen().width / 2, ui_screen().height / 2}, ImGuiCond_Always,
                            {0.5f, 0.5f});
    return ImGui::BeginPopupModal(title, nullptr,
                                  ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
}

void ui_end_popup(bool closes)
{
    if (closes) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

bool ui_section(const char *label, bool starts_open)
{
    return ImGui::CollapsingHeader(label, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

void ui_push_id(uint32_t id) { ImGui::PushID(static_cast<int>(id)); }
void ui_pop_id(void) { ImGui::PopID(); }

void ui_rows(uint32_t count, void (*row)(void *context, uint32_t index), void *context)
{
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            ImGui::PushID(i);
            row(context, static_cast<uint32_t>(i));
            ImGui::PopID();
        }
    }
}

void ui_reveal_row(uint32_t index)
{
    float height = ImGui::GetTextLineHeightWithSpacing();
    float y = ImGui::GetCursorPosY() + static_cast<float>(index) * height - ImGui::GetScrollY();
    if (y < 0 || y + height > ImGui::GetWindowHeight()) {
        ImGui::SetScrollFromPosY(y);
    }
}
