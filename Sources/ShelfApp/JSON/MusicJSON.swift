import Listening
import Model
import Support

extension ShownItem {
    var json: JSON { item.json(withLyrics: false).adding(["cover": JSON(hasCover)]) }
}

extension MusicLists.Page {
    package var json: JSON {
        let outline: [JSON]? = sections?.map {
            ["title": JSON($0.title), "type": JSON($0.style.rawValue), "count": JSON($0.ids.count)]
        }
        let page: JSON = ["total": JSON(total), "items": .array(items.map(\.json))]
        return page.adding(outline.map { ["sections": .array($0)] } ?? [:])
    }
}

extension Album {
    fileprivate var heading: JSON {
        [
            "id": JSON(songs.first), "name": JSON(name), "artist": JSON(artist), "year": JSON(year),
            "count": JSON(songs.count),
        ]
    }
}

extension MusicLists.AlbumPage {
    package var json: JSON {
        ["total": JSON(total), "albums": .array(albums.map { $0.album.heading.adding(["cover": JSON($0.hasCover)]) })]
    }
}

extension ShownAlbum {
    package var json: JSON { album.heading.adding(["duration": JSON(seconds), "items": .array(songs.map(\.json))]) }
}

extension Neighbours {
    package var json: JSON { ["previous": previous?.json ?? .null, "next": next?.json ?? .null] }
}

extension SongSheet {
    package var json: JSON {
        let lines: [JSON] = lines.map { line in
            let marks: [JSON] = line.marks.map { [JSON($0.lowerBound), JSON($0.upperBound)] }
            return ["time": JSON(line.seconds), "text": JSON(line.text), "marks": .array(marks)]
        }
        return song.json.adding(["instrumental": JSON(isInstrumental), "lines": .array(lines)])
    }
}

extension RemoteControl.Status {
    package var json: JSON {
        now.publicJSON.adding([
            "song": song?.json ?? .null, "station_item": JSON(now.station == nil ? nil : now.source?.itemID),
            "queue_count": JSON(now.queue.count), "queue_position": JSON(now.queue.position),
            "queue_version": JSON(queueVersion), "failure": JSON(failure),
        ])
    }
}

extension RemoteControl.QueuePage {
    package var json: JSON {
        let queue: [JSON] = entries.map { entry, item, isCurrent in
            [
                "key": JSON(entry.key), "item": JSON(entry.song), "title": JSON(item?.title),
                "artist": JSON(item?.byline), "duration": JSON(item?.song?.duration), "current": JSON(isCurrent),
            ]
        }
        return ["total": JSON(total), "queue_version": JSON(version), "queue": .array(queue)]
    }
}
