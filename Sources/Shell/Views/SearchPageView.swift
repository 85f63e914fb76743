import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// A page of any search, as numbered rows.
struct SearchPageView {
    let page: SearchPage

    var reply: Reply {
        Reply(page.json, show: show).advising { if case .hits(let found) = page.rows { found.advice } else { nil } }
    }

    private func show(on console: Console) throws {
        switch page.rows {
        case .hits(let found):
            try HitsView(found: found, firstRow: page.firstRow, hasMore: page.hasMore).show(on: console)
        case .heard(let songs): try show(heard: songs, on: console)
        case .radioTags(let tags):
            try Table.printRows(tags, [.text(atLeast: 10), .number()], from: page.firstRow, on: console) {
                [StyledText($0.name), StyledText($0.count.grouped, .dim)]
            }
            advise("`radio tag @1` lists a tag's stations.", count: tags.count, on: console)
        case .stations(let items): try show(stations: items, on: console)
        case .videos(let items): try show(videos: items, on: console)
        case .tracks(let tracks): try show(tracks: tracks, on: console)
        }
    }

    private func show(heard songs: [HeardSong], on console: Console) throws {
        if songs.isEmpty {
            return console.notice(
                page.firstRow > 1
                    ? "No more heard songs match."
                    : page.text.isEmpty
                        ? "Nothing heard yet. `play` a station." : "No heard songs match \(page.text.quoted).")
        }
        let columns: [Table.Column] = [.text(atLeast: 24, weight: 3), .fixed, .text(atLeast: 10).optional]
        try Table.printRows(songs, columns, from: page.firstRow, on: console) { song in
            let time = song.time.formatted(song.time.day == Timestamp.now.day ? "%H:%M" : "%Y-%m-%d")
            return [
                "\(song.title)\(song.artist.isEmpty ? "" : " · " + song.artist, .dim)", StyledText(time, .dim),
                StyledText(song.station, .dim),
            ]
        }
        if page.hasMore { console.hint("`more` shows earlier ones.") }
    }

    private func show(stations: [Item], on console: Console) throws {
        let columns: [Table.Column] = [
            .text(atLeast: 20, weight: 2), .text(atLeast: 7).optional, .text(atLeast: 12).optional,
        ]
        try Table.printRows(stations, columns, from: page.firstRow, on: console) {
            [
                "\($0.star)\($0.title)", StyledText($0.details["country"] ?? "", .dim),
                StyledText($0.tags.prefix(4).joined(separator: ", "), .dim),
            ]
        }
        advise("`play @1` plays one, and `save @1` or `fav @1` keeps it.", count: stations.count, on: console)
    }

    private func show(videos: [Item], on console: Console) throws {
        let indent = indent(forRows: videos.count)
        try console.paged {
            for (number, item) in zip(page.firstRow..., videos) {
                let facts = [item.byline, item.video?.published?.day ?? "", item.video?.description.singleLine ?? ""]
                let lines: [StyledText] = [
                    "\("@\(number)".padded(to: indent), .cyan)\(item.star)\(item.title)",
                    "\(String.spaces(indent))\(facts.filter { !$0.isEmpty }.joined(separator: " · "), .dim)",
                ]
                for line in lines { try console.print(line.truncated(to: console.width ?? .max)) }
            }
        }
        advise("`open @1` watches one, and `save @1` keeps it.", count: videos.count, on: console)
    }

    private func show(tracks: [StoreTrack], on console: Console) throws {
        let indent = indent(forRows: tracks.count)
        try console.paged {
            for (number, track) in zip(page.firstRow..., tracks) {
                let facts = [track.artist, track.album, track.duration?.asClock].compactMap { $0 }.joined(
                    separator: " · ")
                let line: StyledText = "\("@\(number)".padded(to: indent), .cyan)\(track.title)\(" · " + facts, .dim)"
                try console.print(line.truncated(to: console.width ?? .max))
                // Never cut, so that it can be clicked.
                if let link = track.storeURL { try console.print("\(String.spaces(indent))\(link, .dim)") }
            }
        }
        advise(
            "`lyrics @1` finds the words, and `play @1` plays the store's preview.", count: tracks.count, on: console)
    }

    private func indent(forRows count: Int) -> Int { String(page.firstRow + count - 1).count + 3 }

    private func advise(_ advice: String, count: Int, on console: Console) {
        let isFirst = page.firstRow == 1
        guard count > 0 || page.hasMore else {
            return console.notice(isFirst ? "Nothing was found for \(page.text.quoted)." : "There is no more.")
        }
        let parts = [isFirst ? advice : "", page.hasMore ? "`more` shows the next." : ""].filter { !$0.isEmpty }
        if console.isInteractive && !parts.isEmpty { console.hint(parts.joined(separator: " ")) }
    }
}
