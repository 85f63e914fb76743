import Model
import ShelfApp
import Support
import TextTools

extension Route {
    /// Highlights and bookmarks.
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
            let body: Body = try Body(of: request)
            guard let stretches = [Range<TextPoint>](stretches: body.json["stretches"]) else {
                throw Refusal(400, "Give stretches as a list, each with a place from and a later place to.")
            }
            let made: PlacedNote = try request.remoteBook(at: desk)
                .highlight(stretches, note: body.text("note"), colour: body.noteColour())
            return Response(["highlight": made.stretchesJSON])
        },
        Route("PATCH api/books/*/notes/*", in: .change) { request, desk in
            let body: Body = try Body(of: request)
            let changed: [PlacedNote] = try desk.session.notes.change(
                request.number(at: 1), ofBook: request.id(), note: body.textIfGiven("note"),
                seen: body.textIfGiven("seen"), colour: body.noteColour())
            return Response(changed.json)
        },
        Route("DELETE api/books/*/notes/*", in: .change) { request, desk in
            Response(try desk.session.notes.remove(request.number(at: 1), ofBook: request.id()).removalJSON)
        },
    ]

    private static func wantedNotes(among all: [PlacedNote], by request: Request) throws(Refusal) -> [PlacedNote] {
        let entries: Range<Int> = try request.entries(
            usually: Request.mostEntries, offsetAtMost: Request.anyCount.upperBound)
        return Array(all.dropFirst(entries.lowerBound).prefix(entries.count))
    }
}

extension Body {
    fileprivate func noteColour() throws(Refusal) -> Annotation.Colour? { try has("colour") ? choice("colour") : nil }
}
