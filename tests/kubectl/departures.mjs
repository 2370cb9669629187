// The recorded commands for which the page knowingly prints something else, and what.
export const DEPARTURES = new Map(
  Object.entries({
    // Invalid values get the engine's advice instead of a regular expression.
    "kubectl label node a 'x=a b'": /^The Node "a" is invalid: metadata.labels.x: "a b" is not/,
    "kubectl taint node a spot=yes": /^error: invalid taint spec: spot=yes; write KEY=VALUE:EFFECT/,
    "kubectl run Solo --image=nginx": /^The Pod is invalid: metadata.name: "Solo" is not/,
    "kubectl set resources pod web --requests=cpu=2":
      /^The Pod "web" is invalid: spec: Forbidden: pod up/,
    "kubectl drain a --force --grace-period=0 --pod-selector app=web": /is not supported/,
    // The engine gives a Job no selector or labels of its own.
    "kubectl describe job report": /^Completions: +3\nCompletion Mode: +NonIndexed$/m,
    "k set env pod/web A=1": /^The Pod "web" is invalid: spec: Forbidden: pod updates may not/,
    // Defaults with no bearing on scheduling are not filled in.
    "k expose rc old --port=80 --selector=x=y --cluster-ip=None $do": /^metadata:\n {2}name: old$/m,
    "k get po web -o jsonpath='{.spec.containers[0].ports[0]} {.spec.containers[0].ports[0].hostPort}'":
      /^{"containerPort":80,"hostPort":8080} 8080$/,
    [`k get po web -o jsonpath='{.metadata[?(@.name=="web")]}'`]:
      /name:web .*] is not array and cannot be filtered$/,
    // Keys are always sorted, names get no random letters, and one --- parts two objects.
    "k run a --image=nginx --dry-run=client -o json":
      /^{\n {4}"apiVersion": "v1",\n {4}"kind": "Pod",/,
    "k create deploy web --image=nginx --image=example.com/team/side_car:1.2 $do":
      /name: side-car$/m,
    "k run a --image=nginx --port=80 --expose $do":
      /kind: Service[^]*{}\n---\napiVersion: v1\nkind: Pod/,
    // The format of an edit is only that of its file.
    "KUBE_EDITOR='sed -i s/x:2/x:3/' k edit sts db -o json": /^statefulset.apps\/db edited$/,
    // A wrong path gives its error alone, and a range without an end has no extra round.
    "k get po -o custom-columns='A:.spec.containers[1].name'":
      /^error: array index out of bounds: index 1, length 1$/,
    "k get po -o custom-columns='A:.spec[x'": /^error: unterminated array$/,
    "k get po --sort-by=.nope": /^error: couldn't find any field with path "{.nope}"/,
    [`k get po -o jsonpath='{range .items[*]}{.metadata.name}{","}'`]: /^big,held,web,$/,
  }),
);
