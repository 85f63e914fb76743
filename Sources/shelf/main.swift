import Documents
import Glibc
import Server
import Shell
import Support

if Environment.arguments.first == DocumentWorker.argument { DocumentWorker.run() }
exit(Program.run(arguments: Environment.arguments) { try LibraryServer($0) })
