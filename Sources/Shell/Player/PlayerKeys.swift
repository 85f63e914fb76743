import ShelfApp
import Terminal

/// The player's keys, in `browse` and in the reader. Where a screen has its own use for a key, that comes first.
enum PlayerKeys {
    /// These clash with neither screen.
    static let definitions: [HelpView.Definition] = [
        ("P", "pause, or go on"),
        (". ,", "next and previous song"),
        ("Z z", "on and back 10 seconds"),
        ("+ -", "louder and softer"),
        ("S", "stop"),
    ]

    static func order(for key: Key) -> PlayerOrder? {
        guard case .character(let character) = key else { return nil }
        return switch character {
        case "P", "p": .toggle
        case ".", ">": .skip
        case ",", "<": .back
        case "Z": .seek(by: 10)
        case "z": .seek(by: -10)
        case "+", "=": .volume(by: 5)
        case "-": .volume(by: -5)
        case "S": .stop
        default: nil
        }
    }
}
