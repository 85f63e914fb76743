@preconcurrency import CReadline
import Glibc
import Support
import TextTools

/// GNU readline, through its callback interface, so that Ctrl-C, resizes and events are handled between keys.
///
/// readline's state is global, and so is this. Only the main thread uses it.
package enum LineEditor {
    package enum Input: Equatable {
        /// A paste may hold several lines.
        case line(String)
        case cancelled, ended
    }

    /// What Tab may put in place of the end of the line.
    package struct Completions: Equatable, Sendable {
        /// How many bytes before the cursor are replaced.
        package var replacedLength: Int = 0
        /// What replaces them; nil leaves the line alone.
        package var replacement: String?
        /// Shown when Tab can add nothing more.
        package var choices: [String] = []

        package init(replacedLength: Int = 0, replacement: String? = nil, choices: [String] = []) {
            self.replacedLength = replacedLength
            self.replacement = replacement
            self.choices = choices
        }
    }

    nonisolated(unsafe) private static var finished: Input?
    nonisolated(unsafe) private static var completer: ((String) -> Completions)?
    nonisolated(unsafe) private static var paste: TallPaste = TallPaste()
    /// Whether Ctrl-D also ends the input after some text.
    nonisolated(unsafe) private static var isReadingPassage: Bool = false
    nonisolated(unsafe) private static var hasPassageEnded: Bool = false
    nonisolated(unsafe) private static var usualControlD: (@convention(c) (Int32, Int32) -> Int32)?

    private static let setUp: Void = {
        // readline counts columns by the locale, and everything that Shelf stores and prints is UTF-8.
        setlocale(LC_CTYPE, "")
        if mblen("é", 2) != 2 {
            // readline takes the locale from the environment again.
            setenv(Environment["LC_ALL"] == nil ? "LC_CTYPE" : "LC_ALL", "C.UTF-8", 1)
            setlocale(LC_CTYPE, "")
        }
        TerminalModes.guardAgainstSignals()
        rl_readline_name = UnsafePointer(strdup("shelf"))
        rl_outstream = fdopen(STDERR_FILENO, "w")
        rl_catch_signals = 0
        rl_catch_sigwinch = 0
        rl_change_environment = 0
        rl_initialize()
        rl_bind_key(0x09) { _, _ in
            LineEditor.complete()
            return 0
        }
        usualControlD = rl_function_of_keyseq("\u{04}", nil, nil)
        rl_bind_key(0x04) { count, key in
            guard LineEditor.isReadingPassage, rl_point == rl_end else {
                return LineEditor.usualControlD?(count, key) ?? 0
            }
            LineEditor.hasPassageEnded = true
            return rl_newline(1, 0x0A)
        }
        rl_bind_keyseq("\\e[200~") { count, key in
            let result = rl_bracketed_paste_begin(count, key)
            LineEditor.paste.holdWhatDoesNotFit()
            return result
        }
    }()

    /// One line or one paste of a longer text, and whether Ctrl-D came after it.
    static func readPassage(on console: Console) -> (input: Input, isLast: Bool) {
        isReadingPassage = true
        hasPassageEnded = false
        defer { isReadingPassage = false }
        let input = read(prompt: "", on: console)
        return (input, hasPassageEnded)
    }

    /// - Parameter completer: Given the text before the cursor. Without one, Tab is a character like any other.
    package static func read(prompt: StyledText, on console: Console, completer: ((String) -> Completions)? = nil)
        -> Input
    {
        _ = setUp
        try? console.flush()
        console.clearStatus()
        console.showNews()
        finished = nil
        self.completer = completer
        defer { self.completer = nil }
        rl_reset_screen_size()
        shelf_forget_end_of_input()
        let shownPrompt: String = prompt.rendered(inColour: console.errorUsesColour)
        paste = TallPaste(prompt: shownPrompt)
        rl_callback_handler_install(marked(shownPrompt)) { line in
            LineEditor.finished = LineEditor.input(endingWith: line.map { String(losslessCString: $0) })
            free(line)
            rl_callback_handler_remove()
        }
        while true {
            if let finished { return finished }
            if Cancellation.isRequested { return cancel() }
            if TerminalModes.takeResize() { rl_resize_terminal() }
            if TerminalModes.takeResume() { redrawAfterSuspension() }
            if let news = console.news?.take().nonEmpty {
                // Above the prompt, which then comes back with what was being typed.
                rl_clear_visible_line()
                fflush(rl_outstream)
                console.show(news: news)
                rl_forced_update_display()
            }
            if console.waitForInput(within: 0.25), !Cancellation.isRequested { rl_callback_read_char() }
        }
    }

    package static func addToHistory(_ line: String) {
        add_history(line.losslessBytes.map(CChar.init(truncatingIfNeeded:)) + [0])
    }

    /// - Parameter line: Nil for Ctrl-D on an empty line.
    private static func input(endingWith line: String?) -> Input {
        if let line { return .line(paste.held + line) }
        guard !paste.held.isEmpty else { return .ended }
        hasPassageEnded = true
        // Pasted commands are run only by Enter.
        return isReadingPassage ? .line(paste.held) : .cancelled
    }

    /// Tells readline which parts of a prompt take no room.
    private static func marked(_ prompt: String) -> String {
        var isInSequence = false
        return prompt.unicodeScalars.map { scalar in
            defer { isInSequence = scalar == "\u{1B}" || (isInSequence && scalar != "m") }
            return scalar == "\u{1B}" ? "\u{01}\u{1B}" : isInSequence && scalar == "m" ? "m\u{02}" : String(scalar)
        }.joined()
    }

    private static func cancel() -> Input {
        Cancellation.current?.ignoreControlCSoFar()
        rl_callback_sigcleanup()
        rl_free_line_state()
        rl_point = rl_end
        rl_redisplay()
        fputs(Termination.isRequested ? "\n" : "^C\n", rl_outstream)
        rl_callback_handler_remove()
        fflush(rl_outstream)
        using_history()
        return Termination.isRequested ? .ended : .cancelled
    }

    private static func redrawAfterSuspension() {
        rl_deprep_terminal()
        rl_prep_terminal(1)
        rl_forced_update_display()
    }

    private static func complete() {
        guard let completer else {
            rl_insert_text("\t")
            return
        }
        let typed = Array(UnsafeRawBufferPointer(start: rl_line_buffer, count: Int(rl_point)))
        let completions = completer(String(losslessBytes: typed))
        if let replacement = completions.replacement {
            let start = rl_point - Int32(min(completions.replacedLength, typed.count))
            rl_delete_text(start, rl_point)
            rl_point = start
            rl_insert_text(replacement.losslessBytes.map(CChar.init(truncatingIfNeeded:)) + [0])
        } else if completions.choices.isEmpty {
            rl_ding()
        } else {
            list(completions.choices)
        }
    }

    private static func list(_ choices: [String]) {
        var columns: Int32 = 0
        rl_get_screen_size(nil, &columns)
        let shown = choices.map { $0.singleLine.truncated(to: max(10, Int(columns) - 3)) }
        var matches: [UnsafeMutablePointer<CChar>?] = ([""] + shown).map { strdup($0) } + [nil]
        defer { for match in matches { free(match) } }
        rl_sort_completion_matches = 0
        rl_display_match_list(&matches, Int32(shown.count), Int32(shown.map(\.displayWidth).max() ?? 0))
        rl_forced_update_display()
    }
}
