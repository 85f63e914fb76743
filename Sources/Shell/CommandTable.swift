import Support

extension Command {
    /// Every command, in the order that help lists them.
    static let table: [Command] = [
        .import, .addBook, .addSong, .addStation, .books, .songs, .stations, .videos, .tags, .artists, .show,
        .fav, .unfav, .favs, .edit, .split, .tag, .remove, .undo, .redo,
        .duplicates, .merge,
        .watch, .unwatch, .rescan,
        .authors, .series, .rename, .lists, .showList, .listAdd, .listRemove, .listMove, .listSave, .listDelete,
        .search, .more, .read, .next, .prev, .continue, .finish, .toc, .mark, .marks, .unmark, .view, .render, .open,
        .fetch,
        .index, .ocr,
        .lyrics, .play, .pause, .resume, .stop, .volume, .now, .heard, .radioTags, .radioTag, .radioSearch,
        .radioRefresh, .youtube, .tracks, .save,
        .lookup,
        .djStart, .djAdd, .djQueue, .djRemove, .djNext, .djBack, .djSeek, .djStop, .rooms, .join, .vote, .leave,
        .export, .backup, .restore, .doctor, .stats, .config, .help, .completions, .quit,
    ]

    /// The command that the first one or two words name, and how many words that took.
    static func find(_ words: [String]) -> (command: Command, length: Int)? {
        for length in [2, 1] where words.count >= length {
            let name = words.prefix(length).joined(separator: " ").lowercased()
            if let command = table.first(where: { $0.name == name || $0.aliases.contains(name) }) {
                return (command, length)
            }
        }
        return nil
    }

    /// The commands of two words that begin with this one.
    static func family(_ word: String) -> [Command] { table.filter { $0.name.hasPrefix(word.lowercased() + " ") } }

    static var firstWords: [String] { table.compactMap(\.words.first).uniqued() }

    /// A flag takes a value in every command or in none, so a line can be split before its command is known.
    static func anyFlag(called word: String) -> Flag? {
        Flag.common.first { $0.isCalled(word) } ?? table.lazy.compactMap { $0.flag(called: word) }.first
    }

    func flag(called word: String) -> Flag? { (flags + Flag.common).first { $0.isCalled(word) } }
}
