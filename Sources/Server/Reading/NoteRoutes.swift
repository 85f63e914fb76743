import Model
import ShelfApp
import Support
import TextTools

extension Route {
    private static let mostNotesAtOnce: Int = 1000

    static let notes: [Route] = [
        Route("GET api/books/*/notes", in: .book) { request, desk in
            let all: [PlacedNote] = try desk.session.notes.all(ofBook: request.id())
            return Response(try wantedNotes(among: all, by: request).json.adding(["total": JSON(all.count)]))
        },
        Route("GET api/books/*/highlights", in: .book) { request, desk in
            let all: [PlacedNote] = try request.remoteBook(at: desk).highlights()
            let wanted: [JSON] = try wantedNotes(among: all, by: request).map(\.stretchesJSON)
            return Response(["highlights": .array(wanted), "total": JSON(all.count)])
        },
        Route("POST api/books/*/highlights", in: .change) { request, desk in
            let body: JSON = try request.json()
            guard let stretches = [Range<TextPoint>](stretches: body["stretches"]) else {
                throw Refusal(400, "Give stretches as a list, each with a place from and a later place to.")
            }
            let made: PlacedNote = try request.remoteBook(at: desk)
                .highlight(stretches, note: noteText("note", in: body) ?? "", colour: noteColour(in: body))
            return Response(["highlight": made.stretchesJSON])
        },
        Route("PATCH api/books/*/notes/*", in: .change) { request, desk in
            let body: JSON = try request.json()
            let changed: [PlacedNote] = try desk.session.notes.change(
                request.number(at: 1), ofBook: request.id(), note: noteText("note", in: body),
                seen: noteText("seen", in: body), colour: noteColour(in: body))
            return Response(changed.json)
        },
        Route("DELETE api/books/*/notes/*", in: .change) { request, desk in
            Response(try desk.session.notes.remove(request.number(at: 1), ofBook: request.id()).removalJSON)
        },
    ]

    private static func wantedNotes(among all: [PlacedNote], by request: Request) throws(Refusal) -> [PlacedNote] {
        let offset: Int = try request.number("offset", in: Request.anyCount) ?? 0
        let limit: Int = try request.number("limit", in: 1...mostNotesAtOnce) ?? mostNotesAtOnce
        return Array(all.dropFirst(offset).prefix(limit))
    }

    private static func noteText(_ key: String, in body: JSON) throws(Refusal) -> String? {
        guard body[key] == .null || body[key].string != nil else { throw Refusal(400, "Give \(key) as text.") }
        return body[key].string
    }

    private static func noteColour(in body: JSON) throws(Refusal) -> Annotation.Colour? {
        guard let name = try noteText("colour", in: body) else { return nil }
        guard let colour = Annotation.Colour(rawValue: name) else {
            throw Refusal(400, "Give colour as \(Annotation.Colour.allCases.map(\.rawValue).listed(with: "or")).")
        }
        return colour
    }
}
