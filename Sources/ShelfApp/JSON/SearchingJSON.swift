import Model
import Search
import Services
import Support
import TextTools

extension SearchPage {
    package var json: JSON {
        switch rows {
        case .hits(let hits): hits.json { _, _ in [:] }
        case .heard(let songs): ["heard": .array(songs.map(\.json))]
        case .radioTags(let tags): tags.json(called: "tags")
        case .stations(let items), .videos(let items): ["results": .array(items.map { $0.json() })]
        case .tracks(let tracks): ["results": .array(tracks.map(Self.json))]
        }
    }

    private static func json(of track: StoreTrack) -> JSON {
        [
            "title": JSON(track.title), "artist": JSON(track.artist), "album": JSON(track.album),
            "duration": JSON(track.duration), "url": JSON(track.storeURL), "preview": JSON(track.previewURL),
        ]
    }
}

extension LibraryHits {
    /// - Parameter extra: More members for each hit.
    func json(adding extra: (SearchHit, _ isNear: Bool) -> JSON) -> JSON {
        [
            "total": JSON(total), "hits": .array(hits.map { Self.json(of: $0).adding(extra($0, false)) }),
            "near": .array(near.map { Self.json(of: $0).adding(extra($0, true)) }),
            "corrections": .array(corrections.map { ["typed": JSON($0.typed), "taken": JSON($0.taken)] }),
            "suggestion": JSON(suggestion),
        ]
    }

    private static func json(of hit: SearchHit) -> JSON {
        let item = hit.item
        let names = ([item.title] + (item.creators.isEmpty ? [] : [item.credits]) + item.tags).joined(separator: " · ")
        if let heard = hit.heard {
            return [
                "item": .null, "page": .null, "snippet": JSON(names), "sentence": .null, "label": .null,
                "section": .null,
                "heard": heard.json,
            ]
        }
        let common: JSON = [
            "item": item.json(withLyrics: false), "page": JSON(hit.page), "snippet": JSON(hit.snippet?.text ?? names),
            "sentence": JSON(hit.sentence?.text), "label": JSON(hit.label), "section": JSON(hit.section),
        ]
        return hit.note.map { common.adding(["note": $0.json]) } ?? common
    }
}
