import Listening
import Model
import Services
import Support
import Terminal
import TextTools

/// The searches of online services, a page at a time.
extension PagedSearch {
    func listRadioTags(after earlier: [ResultRow], _ context: Context) throws -> Reply {
        let tags = try nextPage(
            from: "the station directory", after: earlier, context, row: { .radioTag($0.name) },
            ask: { settings in
                try RadioBrowser(settings: settings).tags(containing: text.nonEmpty, limit: limit, cursor: cursor)
            })
        return reply(
            ["tags": .array(tags.map { ["name": JSON($0.name), "count": JSON($0.count)] })], tags, after: earlier,
            context,
            columns: [.text(atLeast: 10), .number()], advice: "`radio tag @1` lists a tag's stations."
        ) { [StyledText($0.name), StyledText($0.count.grouped, .dim)] }
    }

    func searchStations(after earlier: [ResultRow], _ context: Context) throws -> Reply {
        let drafts = try nextPage(
            from: "the station directory", after: earlier, context, row: ResultRow.result,
            ask: { settings in
                let directory = RadioBrowser(settings: settings)
                return search == .radioTag
                    ? try directory.stations(tagged: text, limit: limit, cursor: cursor)
                    : try directory.stations(named: text, limit: limit, cursor: cursor)
            })
        let addresses = drafts.reduce(into: [String: String]()) { $0[$1.origin?.key ?? ""] = $1.item.url }
        for moved in try context.library.updateAddresses(addresses, from: RadioBrowser.source) {
            context.console.hint("Updated the address of \(moved.title.quoted).")
        }
        let items = try drafts.map { try context.shown($0) }
        return reply(
            ["results": .array(items.map { $0.json() })], items, after: earlier, context,
            columns: [.text(atLeast: 20, weight: 2), .text(atLeast: 7).optional, .text(atLeast: 12).optional],
            advice: "`play @1`, `save @1` or `fav @1`."
        ) {
            [
                "\($0.star)\($0.title)", StyledText($0.details["country"] ?? "", .dim),
                StyledText($0.tags.prefix(4).joined(separator: ", "), .dim),
            ]
        }
    }

    func searchVideos(after earlier: [ResultRow], _ context: Context) throws -> Reply {
        let drafts = try nextPage(
            from: "YouTube", after: earlier, context, row: ResultRow.result,
            ask: { settings in
                try YouTube(settings: settings, cache: context.folder.cache).videos(
                    matching: text, limit: limit, cursor: cursor)
            })
        let items = try drafts.map { try context.shown($0) }
        return Reply(["results": .array(items.map { $0.json() })]) { console in
            let indent = String(earlier.count + items.count).count + 3
            try console.paged {
                for (number, item) in zip((earlier.count + 1)..., items) {
                    let facts = [
                        item.byline, item.video?.published?.day ?? "", item.video?.description.singleLine ?? "",
                    ].filter { !$0.isEmpty }
                    let lines: [StyledText] = [
                        "\("@\(number)".padded(to: indent), .cyan)\(item.star)\(item.title)",
                        "\(String.spaces(indent))\(facts.joined(separator: " · "), .dim)",
                    ]
                    for line in lines { try console.print(line.truncated(to: console.width ?? .max)) }
                }
            }
            advise("`open @1` watches one, and `save @1` keeps it.", count: items.count, after: earlier, context)
        }
    }

    func searchTracks(after earlier: [ResultRow], _ context: Context) throws -> Reply {
        let tracks = try nextPage(
            from: "iTunes", after: earlier, context, row: { .track(PlayableSource(preview: $0)) },
            ask: { settings in
                try ITunes(settings: settings, cache: context.folder.cache).tracks(
                    matching: text, limit: limit, cursor: cursor)
            })
        let results: [JSON] = tracks.map {
            [
                "title": JSON($0.title), "artist": JSON($0.artist), "album": JSON($0.album),
                "duration": JSON($0.duration),
                "url": JSON($0.storeURL), "preview": JSON($0.previewURL),
            ]
        }
        return Reply(["results": .array(results)]) { console in
            let indent = String(earlier.count + tracks.count).count + 3
            try console.paged {
                for (number, track) in zip((earlier.count + 1)..., tracks) {
                    let facts = [track.artist, track.album, track.duration?.asClock].compactMap { $0 }.joined(
                        separator: " · ")
                    let line: StyledText =
                        "\("@\(number)".padded(to: indent), .cyan)\(track.title)\(" · " + facts, .dim)"
                    try console.print(line.truncated(to: console.width ?? .max))
                    // Never cut, so that it can be clicked.
                    if let link = track.storeURL { try console.print("\(String.spaces(indent))\(link, .dim)") }
                }
            }
            advise(
                "`lyrics @1` finds the words, and `play @1` plays the store's preview.", count: tracks.count,
                after: earlier, context)
        }
    }

    /// The entries that have not been shown yet. They join the rows.
    private func nextPage<Entry>(
        from service: String, after earlier: [ResultRow], _ context: Context, row: (Entry) -> ResultRow,
        ask: (Settings) throws -> ResultPage<Entry>
    ) throws -> [Entry] {
        guard earlier.isEmpty || cursor != nil else { return [] }
        let page = try context.waiting(for: service) { try ask(Settings(in: context.folder)) }
        // Pages may overlap.
        var seen = Set(earlier.map(\.identity))
        let entries = page.entries.filter { seen.insert(row($0).identity).inserted }
        var sequel = self
        sequel.cursor = page.next
        context.rows.replace(with: earlier + entries.map(row), sequel: sequel)
        return entries
    }

    private func reply<Entry>(
        _ json: JSON, _ entries: [Entry], after earlier: [ResultRow], _ context: Context, columns: [Table.Column],
        advice: String,
        cells: @escaping (Entry) -> [StyledText]
    ) -> Reply {
        Reply(json) { console in
            try Table.printRows(entries, columns, from: earlier.count + 1, on: console, cells: cells)
            advise(advice, count: entries.count, after: earlier, context)
        }
    }

    private func advise(_ advice: String, count: Int, after earlier: [ResultRow], _ context: Context) {
        let hasMore = context.rows.sequel?.cursor != nil
        guard count > 0 || hasMore else {
            return context.console.notice(
                earlier.isEmpty ? "Nothing was found for \(text.quoted)." : "There is no more.")
        }
        let parts = [earlier.isEmpty ? advice : "", hasMore ? "`more` shows the next." : ""].filter { !$0.isEmpty }
        if context.console.isInteractive && !parts.isEmpty { context.console.hint(parts.joined(separator: " ")) }
    }
}

extension ResultRow {
    fileprivate var identity: String { draft?.origin?.key ?? json.text }
}

extension Context {
    /// Says who is being asked, for as long as that takes.
    func waiting<Result>(for service: String, _ work: () throws -> Result) rethrows -> Result {
        console.showStatus(StyledText("Asking \(service)…", .dim))
        defer { console.clearStatus() }
        return try work()
    }

    /// A result, with the id and the favourite mark that it has if it has been saved.
    fileprivate func shown(_ draft: Draft) throws -> Item {
        var item = draft.item
        if let saved = try library.saved(draft) {
            item.id = saved.id
            item.isFavourite = saved.isFavourite
        }
        return item
    }
}
