import Database
import Glibc
import LibraryTestSupport
import Support
import TestSupport
import Testing

/// A client makes one change after another while the server is killed. The one that got no answer may be there or not.
@Suite(.serialized) struct ServerCrashTests {
    private typealias Change = (line: String, body: [UInt8])

    private static let postponable: [Change] = [
        change("PUT /api/items/1/favourite", #"{"favourite":true}"#),
        change("PUT /api/items/1/rating", #"{"rating":4}"#),
        change("PUT /api/books/1/place", #"{"page":2,"offset":0}"#),
        change("PATCH /api/items/1/tags", #"{"add":["sea"]}"#),
        change(
            "PUT /kosync/syncs/progress",
            #"{"document":"unknown","progress":"7","percentage":0.5,"device":"Reader","device_id":"1"}"#),
        change("PUT /api/items/1/status", #"{"status":"abandoned"}"#),
    ]

    /// It goes first and changes nothing. Only the first request waits a moment for a writer, and would draw the kills.
    private static let idle: Change = change("PUT /api/items/1/favourite", #"{"favourite":false}"#)

    private static func change(_ line: String, _ json: String) -> Change { (line, Array(json.utf8)) }

    @Test func whileItWrites() throws {
        let stretch = #"{"from":{"page":1,"offset":0},"to":{"page":1,"offset":11}}"#
        try kill(
            during: Self.postponable + [
                Self.change("POST /api/books/1/highlights", #"{"stretches":[\#(stretch)],"note":"calm"}"#),
                Self.change("POST /api/songs", #"{"title":"Ebb","artist":"Ana Vell","lyrics":"Out it goes"}"#),
                ("POST /api/books?name=bees.pdf", TestPDF(title: "Bees", pages: ["A hive."]).bytes),
            ], isBusy: false)
    }

    @Test func whileAnotherProcessWrites() throws { try kill(during: Self.postponable, isBusy: true) }

    private func kill(during changes: [Change], isBusy: Bool) throws {
        let shelf = try ShelfProgram()
        try shelf.importBook("Tides", pages: ["Slack water comes at noon.", "Then the ebb."])
        try shelf.json("config", "serve-password", Served.password)
        var trial = try KillTrial(shelf)
        var states = [try trial.rows()]
        do {
            let served = try Served(shelf, password: nil)
            _ = Self.send(Self.idle, to: served.port)
            for change in changes {
                let start = Deadline.now
                try #require(Self.send(change, to: served.port)?.status.isAccepted == true, "\(change.line)")
                trial.span += Deadline.now - start
                states.append(try trial.rows())
            }
        }
        try #require(Set(states).count == states.count)
        var unanswered: [String: Int] = [:]
        while unanswered.values.reduce(0, +) < KillTrial.share {
            try trial.rewind()
            let writer = try Connection(shelf.folder.catalogue, access: .create, subject: testFile)
            let served = try Served(shelf, password: nil)
            if isBusy { try writer.execute(script: "BEGIN IMMEDIATE") }
            try #require(Self.send(Self.idle, to: served.port)?.status == (isBusy ? 202 : 200))
            let client = try Errand { [port = served.port] in
                var statuses: [Int] = []
                for change in changes {
                    guard let answer = Self.send(change, to: port) else { break }
                    statuses.append(answer.status)
                }
                return statuses
            }
            usleep(UInt32(trial.nextDelay() * 1e6))
            served.process.send(SIGKILL)
            _ = served.process.wait()
            let statuses = try client.finish()
            if isBusy { try writer.execute(script: "ROLLBACK") }
            try #require(statuses.allSatisfy { $0.isAccepted }, "\(statuses)")
            let found = try trial.rowsOnceOpened()
            try #require(states.dropFirst(statuses.count).prefix(2).contains(found), "After \(statuses)")
            trial.pace(wasLate: statuses.count == changes.count)
            if let cut = changes.dropFirst(statuses.count).first { unanswered[cut.line, default: 0] += 1 }
        }
        print("serve: kills by the request that they cut off: \(unanswered.sorted(by: <))")
    }

    private static func send(_ change: Change, to port: UInt16) -> Answer? {
        let headers = Served.basic.merging(Served.koreader) { $1 }
        return try? Answer(to: change.line, port: port, headers: headers, body: change.body)
    }
}

extension Int {
    fileprivate var isAccepted: Bool { (200...202).contains(self) }
}
