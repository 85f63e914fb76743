import Formats
import Listening
import Model
import Support

/// What `@3` stands for.
enum ResultRow: Equatable {
    /// A search hit, with what was searched for and how its sentence goes on from the first match.
    case hit(item: Int, page: Int?, terms: [Query.Text], opening: String?)
    /// An entry of the contents, which begins at a block of that page.
    case chapter(Place, block: Int)
    case bookmark(Annotation)
    /// An annotation by its id, with where it was found and what was searched for.
    case note(Int, book: Int, at: Locator?, terms: [Query.Text])
    /// A station or a video that is not in the library, or need not be.
    case result(Draft)
    case lyrics(FoundLyrics)
    case heard(SongName)
    /// A song in a store. It has no addresses if the store has no preview.
    case track(PlayableSource)
    case radioTag(String)
    case room(String)
    /// A track of the DJ's queue, by its id there.
    case queued(Int)
    case inQueue(QueueEntry)

    var itemID: Int? {
        switch self {
        case .hit(let item, _, _, _), .note(_, let item, _, _): item
        case .inQueue(let entry): entry.song
        default: place?.book
        }
    }

    var place: Place? {
        switch self {
        case .hit(let item, let page, _, _): page.map { Place(book: item, page: $0) }
        case .chapter(let place, _): place
        case .bookmark(let mark): mark.place
        case .note(_, let book, let locator, _): locator.map { Place(book: book, at: $0) }
        default: nil
        }
    }

    /// What the row would be if it were saved, where that is known without asking a service.
    var draft: Draft? {
        switch self {
        case .result(let draft): draft
        case .lyrics(let found): Draft(found.song)
        default: nil
        }
    }

    /// A song whose lyrics would have to be looked up.
    var songName: SongName? {
        switch self {
        case .heard(let name): name
        case .track(let preview): preview.song
        default: nil
        }
    }

    var json: JSON {
        switch self {
        case .hit(let item, let page, let terms, let opening):
            Self.json(of: terms).adding([
                "type": "hit", "item": JSON(item), "page": JSON(page), "opening": JSON(opening),
            ])
        case .note(let id, let book, _, let terms):
            (place.map(Self.json) ?? ["item": JSON(book)]).adding(Self.json(of: terms))
                .adding(["type": "note", "id": JSON(id)])
        case .chapter(let place, let block): Self.json(of: place).adding(["type": "chapter", "block": JSON(block)])
        case .bookmark(let mark):
            Self.json(of: mark.place).adding(["type": "bookmark", "id": JSON(mark.id), "note": JSON(mark.note)])
        case .result(let draft):
            [
                "type": "result", "item": draft.item.archived(), "source": JSON(draft.origin?.source),
                "key": JSON(draft.origin?.key),
            ]
        case .lyrics(let found):
            [
                "type": "lyrics", "item": found.song.archived(), "source": JSON(found.source.rawValue),
                "track": JSON(found.track),
            ]
        case .heard(let name): ["type": "heard", "song": name.json]
        case .track(let preview): ["type": "track", "programme": preview.json]
        case .room(let name): ["type": "room", "name": JSON(name)]
        case .queued(let id): ["type": "queued", "id": JSON(id)]
        case .inQueue(let entry): ["type": "in-queue", "entry": [entry].packed]
        case .radioTag(let name): ["type": "radio-tag", "name": JSON(name)]
        }
    }

    private static func json(of place: Place) -> JSON {
        [
            "item": JSON(place.book), "format": JSON(place.locator.format.name), "page": JSON(place.page),
            "offset": JSON(place.locator.offset), "fraction": JSON(place.locator.fraction),
        ]
    }

    private static func json(of terms: [Query.Text]) -> JSON {
        ["terms": JSON(terms.map(\.original)), "forms": .array(terms.map { JSON($0.otherForms) })]
    }

    private static func terms(in json: JSON) -> [Query.Text] {
        json["terms"].strings.enumerated().map { number, original in
            var term = Query.Text(original)
            term.otherForms = json["forms"].array?[safe: number]?.strings ?? []
            return term
        }
    }

    init(note: PlacedNote, terms: [Query.Text] = []) {
        let locator: Locator? = note.anchor.map {
            Locator(format: $0.format, part: $0.start.page, offset: $0.start.offset)
        }
        self = .note(note.annotation.id, book: note.book.id, at: locator, terms: terms)
    }

    init?(_ json: JSON) {
        let locator = Locator(
            format: json["format"].string.map { FileFormat($0) } ?? .pdf, part: json["page"].int ?? 1,
            offset: json["offset"].int ?? 0, fraction: json["fraction"].double)
        let place = Place(book: json["item"].int ?? 0, at: locator)
        let item = Item(archived: json["item"])
        let source = json["source"].string
        let row: ResultRow? =
            switch json["type"].string {
            case "hit":
                .hit(
                    item: place.book, page: json["page"].int, terms: Self.terms(in: json),
                    opening: json["opening"].string)
            case "chapter": .chapter(place, block: json["block"].int ?? 0)
            case "bookmark": .bookmark(Annotation(id: json["id"].int ?? 0, place, note: json["note"].string ?? ""))
            case "note":
                json["id"].int.map {
                    .note(
                        $0, book: place.book, at: json["page"].int == nil ? nil : locator, terms: Self.terms(in: json))
                }
            case "result":
                item.map {
                    .result(Draft($0, origin: source.map { Origin(source: $0, key: json["key"].string ?? "") }))
                }
            case "lyrics":
                item.map {
                    .lyrics(
                        FoundLyrics(
                            song: $0, source: source.flatMap(FoundLyrics.Source.init) ?? .library,
                            track: json["track"].int))
                }
            case "heard": SongName(json: json["song"]).map(ResultRow.heard)
            case "track": PlayableSource(json: json["programme"]).map(ResultRow.track)
            case "room": json["name"].string.map(ResultRow.room)
            case "queued": json["id"].int.map(ResultRow.queued)
            case "in-queue": [QueueEntry](packed: json["entry"]).first.map(ResultRow.inQueue)
            case "radio-tag": json["name"].string.map(ResultRow.radioTag)
            default: nil
            }
        guard let row else { return nil }
        self = row
    }
}
