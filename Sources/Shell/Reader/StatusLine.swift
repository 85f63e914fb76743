import TextTools

/// The reader's last line. As the screen narrows, the hint goes first, then the title, then words.
/// What is playing takes the room that the names leave, and at least half of theirs.
struct StatusLine {
    private static let narrowestTitle: Int = 16

    var title: String
    var chapter: String?
    var page: Int
    var pageCount: Int
    /// The number on the printed page, where that is not `page`.
    var printed: String?
    var isMarked: Bool = false
    var offersToFinish: Bool = false
    /// Stands in place of the names, and of the position too if it needs the room.
    var notice: String?
    var playing: PlayingLine?

    func parts(columns: Int, layout: PageLayout) -> (left: String, right: String) {
        let percentage = "\(page * 100 / max(1, pageCount))%"
        let label = printed.map { " (\(columns >= 100 ? "printed " : "")\($0.truncated(to: 12)))" } ?? ""
        let position: String =
            switch columns {
            case 64...: "p. \(page) of \(pageCount)\(label)  \(percentage)"
            case 40...: "\(page)/\(pageCount)\(label) \(percentage)"
            default: "\(page) \(percentage)"
            }
        let offer: String = offersToFinish && notice == nil && columns >= 40 ? "F finishes  " : ""
        let right = offer + (isMarked ? "⚑ " : "") + position
        var room = columns - right.displayWidth - 4
        if let notice { return (notice, notice.displayWidth <= room ? right : "") }
        let names: Int = title.displayWidth + (chapter.map { $0 == title ? 0 : $0.displayWidth + 3 } ?? 0)
        let share: Int = max(room - names - 2, room / 2)
        let sound: String = playing.map { $0.brief(within: share, shown: layout.shown) + "  " } ?? ""
        room = max(1, room - sound.displayWidth)
        var left = layout.shown(chapter ?? title, within: room)
        let titleRoom = room - left.displayWidth - 3
        if let chapter, chapter != title, titleRoom >= min(Self.narrowestTitle, title.displayWidth) {
            left = layout.shown(title, within: titleRoom) + " · " + left
        }
        return (left, sound + (left.displayWidth + 10 <= room ? "? keys  " : "") + right)
    }
}
