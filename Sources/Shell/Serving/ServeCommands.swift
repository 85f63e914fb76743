import Model
import ShelfApp
import Support
import Terminal

/// The server that this process runs.
struct Serving {
    let plan: ServingPlan
    let server: any RunningServer

    var address: String { plan.address(port: server.port) }
}

extension Command {
    static let serve: Command = Command(
        name: "serve", summary: "Serve the library to a phone, a browser and an e-reader.",
        details:
            "It has a web page, an OPDS catalogue and KOReader's progress sync, all behind the setting serve-password, "
            + "which is made at first use. In the shell it serves while you go on. As a single command it serves until Ctrl-C.",
        flags: [port, lan, certificate, key],
        examples: ["serve", "serve --lan", "serve --lan --certificate shelf.pem --key shelf.key"], json: #"{"url"}"#
    ) { arguments, context in
        if let serving = context.serving {
            guard [port, lan, certificate, key].contains(where: arguments.has) else {
                return try reply(for: serving, in: context)
            }
            throw Failure(
                .duplicate, "serve", because: "this Shelf serves at \(serving.address) already",
                remedy: "End that with `serve stop`, and then start it with other flags.")
        }
        let serving: Serving = try start(arguments, context)
        context.serving = serving
        var reply: Reply = try reply(for: serving, in: context)
        reply.afterwards = { try stay(in: context) }
        return reply
    }

    static let serveStop: Command = Command(
        name: "serve stop", summary: "Stop serving.", details: "Sound that was started from the web page stops too.",
        examples: ["serve stop"], json: #"{"url"}, which is null"#
    ) { _, context in
        guard context.serving != nil else {
            throw Failure(
                .notFound, "stop serving", because: "this Shelf does not serve",
                remedy: "Type it in the shell that does. Ctrl-C ends a single `serve`.")
        }
        context.serving = nil
        return Reply(["url": .null], saying: "Stopped serving.")
    }

    private static let port: Flag = Flag(
        "--port", "N", .text, "Listen on this port instead of \(ServingUseCases.usualPort). 0 takes a free one.")
    private static let lan: Flag = Flag("--lan", "Let in other devices of the network, and not just this computer.")
    private static let certificate: Flag = Flag("--certificate", "F", .path, "Encrypt, with this certificate in PEM.")
    private static let key: Flag = Flag("--key", "F", .path, "The certificate's private key, in PEM.")

    private static func start(_ arguments: Arguments, _ context: Context) throws -> Serving {
        guard let startServer = context.startServer else {
            throw arguments.misuse("it cannot serve another library than the shell's", "Run it as a single command.")
        }
        let files: [Path] = [certificate, key].compactMap(arguments.value).map { Path($0) }
        guard files.count != 1 else {
            throw arguments.misuse("--certificate and --key are needed together", "Give both, or neither.")
        }
        let plan: ServingPlan = try context.session.serving.plan(
            port: arguments.number(port, in: 0...65_535) ?? ServingUseCases.usualPort, isOnLAN: arguments.has(lan),
            identity: files.isEmpty ? nil : (files[0], files[1]))
        let serving: Serving = Serving(plan: plan, server: try startServer(plan))
        if plan.isOnLAN && plan.identity == nil {
            context.console.notice(
                "This is not encrypted: others on the network can see the password and what you read. --certificate and --key encrypt it."
            )
        }
        return serving
    }

    private static func reply(for serving: Serving, in context: Context) throws -> Reply {
        let (address, plan): (String, ServingPlan) = (serving.address, serving.plan)
        let password: String = try context.session.serving.password()
        return Reply(["url": JSON(address)]) { console in
            try console.print("Shelf is at \(address, .bold)")
            try console.print("  \("Password     ", .dim)  \(password)")
            try console.print("  \("OPDS         ", .dim)  \(address)/opds")
            try console.print("  \("Progress sync", .dim)  \(address)/kosync")
            try console.print()
            try QRCode(address)?.print(on: console)
            if !plan.isOnLAN {
                try console.say(StyledText("Only this computer can reach it. `serve --lan` lets your phone in.", .dim))
            }
        }
    }

    /// A shell follows the watched folders at each prompt, and a single command has no prompt.
    private static func stay(in context: Context) throws -> Bool {
        repeat {
            context.session.followRestore()
            context.session.watching.keepUp()
            context.console.showNews()
        } while context.mode == .single && (try? Cancellation.sleep(seconds: 1)) != nil
        return true
    }
}
