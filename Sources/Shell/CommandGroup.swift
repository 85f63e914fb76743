extension Command {
    /// A task, by which help and the reference list the commands. No task is called as a command is.
    enum Group: String, CaseIterable, Sendable {
        case adding, browsing, reading, annotating, searching, tidying, collecting, listening, discovering, sharing,
            maintaining

        var title: String {
            switch self {
            case .adding: "Adding to the library"
            case .browsing: "Browsing"
            case .reading: "Reading"
            case .annotating: "Annotating"
            case .searching: "Searching"
            case .tidying: "Tidying"
            case .collecting: "Collecting in lists"
            case .listening: "Listening"
            case .discovering: "Discovering online"
            case .sharing: "Sharing"
            case .maintaining: "Maintaining"
            }
        }

        /// Those that are needed most come first, since the first screen of help has room for only a few.
        var commands: [Command] {
            switch self {
            case .adding: [.import, .watch, .addBook, .addSong, .addStation, .rescan, .unwatch, .fetch]
            case .browsing:
                [
                    .browse, .books, .songs, .stations, .favs, .show, .authors, .series, .tags, .artists, .albums,
                    .videos,
                ]
            case .reading: [.read, .continue, .finish, .toc, .open, .view, .next, .prev, .render]
            case .annotating: [.notes, .highlight, .note, .cite, .mark, .marks, .unmark]
            case .searching: [.search, .more, .ocr, .index]
            case .tidying:
                [.edit, .tag, .fav, .remove, .undo, .rename, .duplicates, .merge, .lookup, .split, .unfav, .redo]
            case .collecting: [.lists, .showList, .listAdd, .listSave, .listMove, .listRemove, .listDelete]
            case .listening:
                [
                    .play, .pause, .resume, .stop, .queue, .skip, .volume, .now, .lyrics, .heard, .back, .seek, .toggle,
                    .shuffle, .repeat, .sleep, .queueAdd, .queueRemove, .queueClear, .record, .recordStop,
                ]
            case .discovering: [.radioSearch, .radioTags, .youtube, .tracks, .save, .radioTag, .radioRefresh]
            case .sharing:
                [
                    .serve, .djStart, .djAdd, .join, .rooms, .vote, .leave, .djQueue, .djRemove, .djNext, .djBack,
                    .djSeek,
                    .djStop, .serveStop,
                ]
            case .maintaining: [.backup, .restore, .export, .doctor, .stats, .config, .help, .completions, .quit]
            }
        }
    }
}
