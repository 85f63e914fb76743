import ShelfApp
import Support
import Terminal
import TextTools

extension NowPlaying {
    var reply: Reply { Reply(publicJSON, saying: text) }

    private var text: StyledText {
        let roomLine: StyledText =
            room.map {
                "\n  \($0.name, .bold)\(" · \($0.listeners.grouped) listening · \($0.up) up, \($0.down) down", .dim)"
            } ?? ""
        guard state != .stopped else { return "Nothing is playing.\(roomLine)" }
        let clock = position.map { $0.asClock + (duration.map { " of \($0.asClock)" } ?? "") }
        let facts = [state == .playing ? nil : state.rawValue, clock, "volume \(volume)"].compactMap { $0 }
        return "\("♪", .cyan) \(line)\n  \(facts.joined(separator: " · "), .dim)\(roomLine)"
    }
}
