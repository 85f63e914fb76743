import Model
import ShelfApp
import Support
import TextTools

/// How the user and their terminal want pages shown.
struct ReaderSettings {
    /// Longer lines of prose are tiring to read.
    var width: Int = 72
    /// Whether Shelf puts right-to-left text in order. If the terminal did so as well, it would be backwards again.
    var reorders: Bool = true

    /// A title or the like, cut to fit before it is put in order, so that it loses its end and not its start.
    func shown(_ text: String, within room: Int) -> String {
        reorders ? text.truncated(to: room).inVisualOrder : text.truncated(to: room)
    }

    /// The terminals that are known to reorder text, by the variables that they set. These outlast tmux.
    static func terminalReorders(_ variable: (String) -> String?) -> Bool {
        variable("VTE_VERSION").flatMap { Int($0) } ?? 0 >= 5800 || variable("KONSOLE_VERSION") != nil
            || variable("MLTERM") != nil || ["Apple_Terminal", "mintty"].contains(variable("TERM_PROGRAM"))
    }
}

extension ReaderSettings {
    /// A book can be read though the settings cannot.
    init(of session: Session) {
        func value(_ setting: Setting) -> String? { try? session.care.setting(setting).value }
        self.init()
        if let chosen = value(.readerWidth).flatMap({ Int($0) }) { width = chosen.clamped(to: Setting.readerWidths) }
        reorders = value(.readerBidi).map { $0 != "terminal" } ?? !Self.terminalReorders { Environment[$0] }
    }
}
