import CReadline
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

    private static var gnu: ReadlineSymbols { Readline.symbols }

    private static let setUp: Void = {
        // readline counts columns by the locale, and everything that Shelf stores and prints is UTF-8.
        setlocale(LC_CTYPE, "")
        if mblen("é", 2) != 2 {
            // readline takes the locale from the environment again.
            setenv(Environment["LC_ALL"] == nil ? "LC_CTYPE" : "LC_ALL", "C.UTF-8", 1)
            setlocale(LC_CTYPE, "")
        }
        TerminalModes.guardAgainstSignals()
        gnu.rl_readline_name.pointee = UnsafePointer(strdup("shelf"))
        gnu.rl_outstream.pointee = fdopen(STDERR_FILENO, "w")
        gnu.rl_catch_signals.pointee = 0
        gnu.rl_catch_sigwinch.pointee = 0
        gnu.rl_change_environment.pointee = 0
        _ = gnu.rl_initialize()
        _ = gnu.rl_bind_key(0x09) { _, _ in
            LineEditor.complete()
            return 0
        }
        usualControlD = gnu.rl_function_of_keyseq("\u{04}", nil, nil)
        _ = gnu.rl_bind_key(0x04) { count, key in
            guard LineEditor.isReadingPassage, LineEditor.gnu.rl_point.pointee == LineEditor.gnu.rl_end.pointee else {
                return LineEditor.usualControlD?(count, key) ?? 0
            }
            LineEditor.hasPassageEnded = true
            return LineEditor.gnu.rl_newline(1, 0x0A)
        }
        _ = gnu.rl_bind_keyseq("\\e[200~") { count, key in
            let result = LineEditor.gnu.rl_bracketed_paste_begin(count, key)
            LineEditor.paste.holdWhatDoesNotFit()
            return result
        }
    }()

    /// For callers that must not take a missing readline for the end of the input.
    package static func requireLibrary() throws(Failure) {
        if let failure = Readline.failure { throw failure }
    }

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
        if let failure = Readline.failure {
            console.report(failure)
            return .ended
        }
        _ = setUp
        try? console.flush()
        console.clearStatus()
        console.showNews()
        finished = nil
        self.completer = completer
        defer { self.completer = nil }
        gnu.rl_reset_screen_size()
        shelf_forget_end_of_input(gnu)
        let shownPrompt: String = prompt.rendered(inColour: console.errorUsesColour)
        paste = TallPaste(prompt: shownPrompt)
        gnu.rl_callback_handler_install(marked(shownPrompt)) { line in
            LineEditor.finished = LineEditor.input(endingWith: line.map { String(losslessCString: $0) })
            free(line)
            LineEditor.gnu.rl_callback_handler_remove()
        }
        while true {
            if let finished { return finished }
            if Cancellation.isRequested { return cancel() }
            if TerminalModes.takeResize() { gnu.rl_resize_terminal() }
            if TerminalModes.takeResume() { redrawAfterSuspension() }
            if let news = console.news?.take().nonEmpty {
                // Above the prompt, which then comes back with what was being typed.
                _ = gnu.rl_clear_visible_line()
                Readline.flush()
                console.show(news: news)
                _ = gnu.rl_forced_update_display()
            }
            if console.waitForInput(within: 0.25), !Cancellation.isRequested { gnu.rl_callback_read_char() }
        }
    }

    static func addToHistory(_ line: String) {
        guard Readline.failure == nil else { return }
        gnu.add_history(line.losslessBytes.map(CChar.init(truncatingIfNeeded:)) + [0])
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
        gnu.rl_callback_sigcleanup()
        gnu.rl_free_line_state()
        gnu.rl_point.pointee = gnu.rl_end.pointee
        gnu.rl_redisplay()
        Readline.write(Termination.isRequested ? "\n" : "^C\n")
        gnu.rl_callback_handler_remove()
        Readline.flush()
        gnu.using_history()
        return Termination.isRequested ? .ended : .cancelled
    }

    private static func redrawAfterSuspension() {
        gnu.rl_deprep_terminal()
        gnu.rl_prep_terminal(1)
        _ = gnu.rl_forced_update_display()
    }

    private static func complete() {
        guard let completer else {
            _ = gnu.rl_insert_text("\t")
            return
        }
        let typed = Array(UnsafeRawBufferPointer(start: gnu.rl_line_buffer.pointee, count: Int(gnu.rl_point.pointee)))
        let completions = completer(String(losslessBytes: typed))
        if let replacement = completions.replacement {
            let start = gnu.rl_point.pointee - Int32(min(completions.replacedLength, typed.count))
            _ = gnu.rl_delete_text(start, gnu.rl_point.pointee)
            gnu.rl_point.pointee = start
            _ = gnu.rl_insert_text(replacement.losslessBytes.map(CChar.init(truncatingIfNeeded:)) + [0])
        } else if completions.choices.isEmpty {
            _ = gnu.rl_ding()
        } else {
            list(completions.choices)
        }
    }

    private static func list(_ choices: [String]) {
        var columns: Int32 = 0
        gnu.rl_get_screen_size(nil, &columns)
        let shown = choices.map { $0.singleLine.truncated(to: max(10, Int(columns) - 3)) }
        var matches: [UnsafeMutablePointer<CChar>?] = ([""] + shown).map { strdup($0) } + [nil]
        defer { for match in matches { free(match) } }
        gnu.rl_sort_completion_matches.pointee = 0
        gnu.rl_display_match_list(&matches, Int32(shown.count), Int32(shown.map(\.displayWidth).max() ?? 0))
        _ = gnu.rl_forced_update_display()
    }
}
